"""Prints all that a program could notice of a tracer. It calls libOpenCL.so.1 through dlsym."""

import ctypes as c

cl = c.CDLL("libOpenCL.so.1")
for maker in (
    "Context",
    "CommandQueue",
    "CommandQueueWithProperties",
    "Buffer",
    "ProgramWithSource",
    "Kernel",
):
    getattr(cl, "clCreate" + maker).restype = type("Handle", (c.c_void_p,), {})

PLATFORM_NAME, DEVICE_TYPE_GPU, DEVICE_TYPE_ALL = 0x0902, 4, 0xFFFFFFFF
QUEUE_COUNT, QUEUE_PROPERTIES, QUEUE_PROPERTIES_ARRAY, PROFILING = 0x1092, 0x1093, 0x1098, 2
CONTEXT_COUNT, MEMORY_COUNT, EVENT_COUNT, PROFILING_END = 0x1080, 0x1105, 0x11D2, 0x1283
SOURCE = b"kernel void count(global int* n) { n[get_global_id(0)] += 1; }"


def info(function, handle, name):
    answer, size = c.create_string_buffer(256), c.c_size_t()
    status = function(handle, name, c.c_size_t(256), answer, c.byref(size))
    return status, answer.raw[: size.value] if status == 0 else b""


def first_device(platforms):
    device = c.c_void_p()
    for kind in (DEVICE_TYPE_GPU, DEVICE_TYPE_ALL):
        for platform in platforms:
            if cl.clGetDeviceIDs(platform, c.c_uint64(kind), 1, c.byref(device), None) == 0:
                return device
    raise SystemExit("no device")


def probe_queue(context, queue, kernel):
    print("  properties", info(cl.clGetCommandQueueInfo, queue, QUEUE_PROPERTIES))
    print("  as a list", info(cl.clGetCommandQueueInfo, queue, QUEUE_PROPERTIES_ARRAY))
    numbers, event = (c.c_int * 64)(), c.c_void_p()
    buffer = cl.clCreateBuffer(context, c.c_uint64(32), c.c_size_t(256), numbers, None)
    cl.clSetKernelArg(kernel, 0, c.c_size_t(8), c.byref(buffer))
    for wanted in (None, None, c.byref(event)):
        cl.clEnqueueNDRangeKernel(queue, kernel, 1, None, c.byref(c.c_size_t(64)), None, 0, None, wanted)
    print("  bad launch", cl.clEnqueueNDRangeKernel(queue, kernel, 9, None, None, None, 0, None, None))
    cl.clEnqueueReadBuffer(queue, buffer, 1, c.c_size_t(0), c.c_size_t(256), numbers, 0, None, None)
    cl.clFinish(queue)
    print("  result", numbers[63], "times", info(cl.clGetEventProfilingInfo, event, PROFILING_END)[0])
    c.CDLL(None).usleep(100_000)  # drivers let go of their own references a little after a wait returns
    print("  event", info(cl.clGetEventInfo, event, EVENT_COUNT))
    cl.clReleaseEvent(event)
    print("  queue", info(cl.clGetCommandQueueInfo, queue, QUEUE_COUNT))
    print("  buffer", info(cl.clGetMemObjectInfo, buffer, MEMORY_COUNT))
    cl.clReleaseMemObject(buffer)
    cl.clReleaseCommandQueue(queue)


def main():
    listed, count = (c.c_void_p * 16)(), c.c_uint()
    cl.clGetPlatformIDs(16, listed, c.byref(count))
    platforms = [c.c_void_p(platform) for platform in listed[: count.value]]
    print([info(cl.clGetPlatformInfo, platform, PLATFORM_NAME) for platform in platforms])
    device = first_device(platforms)
    context = cl.clCreateContext(None, 1, c.byref(device), None, None, None)
    program = cl.clCreateProgramWithSource(context, 1, c.byref(c.c_char_p(SOURCE)), None, None)
    cl.clBuildProgram(program, 0, None, None, None, None)
    kernel = cl.clCreateKernel(program, b"count", None)
    for flags in (0, PROFILING):
        print("flags", flags)
        probe_queue(context, cl.clCreateCommandQueue(context, device, c.c_uint64(flags), None), kernel)
    for asked in (None, [0], [QUEUE_PROPERTIES, PROFILING, 0]):
        print("list", asked)
        array = asked and (c.c_uint64 * len(asked))(*asked)
        probe_queue(context, cl.clCreateCommandQueueWithProperties(context, device, array, None), kernel)
    print("context", info(cl.clGetContextInfo, context, CONTEXT_COUNT))


main()
