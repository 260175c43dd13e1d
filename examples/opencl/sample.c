#include "sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char* const relax_source =
    "kernel void relax(global float* values, int rounds) {\n"
    "  float value = values[get_global_id(0)];\n"
    "  for (int i = 0; i < rounds; ++i) value = 0.99999f * value + 0.001f;\n"
    "  values[get_global_id(0)] = value;\n"
    "}\n";

bool wants_fixed(int argc, char** argv) { return (bool)(argc > 1 && strcmp(argv[1], "--fixed") == 0); }

void check(cl_int status) {
  if (status == CL_SUCCESS) return;
  printf("OpenCL error %d\n", status);
  exit(EXIT_FAILURE);
}

cl_device_id best_device(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  check(clGetPlatformIDs(16, platforms, &count));
  cl_device_id device = NULL;
  for (cl_uint i = 0; i < count && i < 16; ++i) {
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL) == CL_SUCCESS) return device;
  }
  check(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  return device;
}

size_t sized(size_t for_cpu, size_t for_gpu) {
  cl_device_type type = 0;
  check(clGetDeviceInfo(best_device(), CL_DEVICE_TYPE, sizeof type, &type, NULL));
  return (type & CL_DEVICE_TYPE_GPU) != 0 ? for_gpu : for_cpu;
}

Session open_session(void) {
  cl_device_id device = best_device();
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status);
  return (Session){context, queue};
}

void close_session(Session session) {
  check(clReleaseCommandQueue(session.queue));
  check(clReleaseContext(session.context));
}

cl_kernel build_kernel(cl_context context, const char* source, const char* name) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program, name, &status);
  check(status);
  check(clReleaseProgram(program));
  return kernel;
}

static cl_kernel with_arguments(cl_kernel relax, cl_mem values, cl_int rounds) {
  check(clSetKernelArg(relax, 0, sizeof(cl_mem), (const void*)&values));
  check(clSetKernelArg(relax, 1, sizeof rounds, &rounds));
  return relax;
}

cl_kernel relax_kernel(cl_program program, cl_mem values, cl_int rounds) {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program, "relax", &status);
  check(status);
  return with_arguments(kernel, values, rounds);
}

cl_kernel build_relax(cl_context context, cl_mem values, cl_int rounds) {
  return with_arguments(build_kernel(context, relax_source, "relax"), values, rounds);
}

cl_mem make_values(cl_context context, size_t count) {
  float* values = malloc(count * sizeof(float));
  if (values == NULL) check(CL_OUT_OF_HOST_MEMORY);
  for (size_t i = 0; i < count; ++i) values[i] = (float)i;
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(float), values, &status);
  free(values);
  check(status);
  return buffer;
}

void print_first(cl_command_queue queue, cl_mem values) {
  float first = 0;
  check(clEnqueueReadBuffer(queue, values, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL));
  printf("the first value is %g\n", first);
}
