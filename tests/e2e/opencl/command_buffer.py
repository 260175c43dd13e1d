"""Replays a kernel from a command buffer. It prints nothing if the driver has none."""

import ctypes as c

import numpy as np
from healthy import COUNT, DEVICE, Worker

worker = Worker()
worker.kernel.set_args(worker.values.data, np.int32(1000))
find = c.CDLL("libOpenCL.so.1").clGetExtensionFunctionAddressForPlatform
find.restype = c.c_void_p


def call(name, *arguments, result=c.c_int):
    function = c.CFUNCTYPE(result, *[c.c_void_p] * len(arguments))
    return function(find(c.c_void_p(DEVICE.platform.int_ptr), name))(*arguments)


if "cl_khr_command_buffer" in DEVICE.extensions.split():
    queue, size = c.c_void_p(worker.queue.int_ptr), c.c_size_t(COUNT)
    commands = call(b"clCreateCommandBufferKHR", 1, c.byref(queue), None, None, result=c.c_void_p)
    kernel = worker.kernel.int_ptr
    call(b"clCommandNDRangeKernelKHR", commands, 0, 0, kernel, 1, 0, c.byref(size), 0, 0, 0, 0, 0)
    call(b"clFinalizeCommandBufferKHR", commands)
    print("replay gave", call(b"clEnqueueCommandBufferKHR", 0, 0, commands, 0, 0, 0))
    print("first value changed:", worker.values.get()[0] != 0)
