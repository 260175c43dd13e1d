// The program takes the first device of the first platform, which may be a CPU. The twin looks for a GPU.
#include "sample.h"

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  check(clGetPlatformIDs(1, &platform, NULL));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  if (wants_fixed(argc, argv)) device = best_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);  // blame: opencl-cpu-device
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

  const size_t count = 1U << 16U;
  cl_mem values = make_values(context, count);
  check(clEnqueueNDRangeKernel(queue, build_relax(context, values, 1000), 1, NULL, &count, NULL, 0, NULL,
                               NULL));
  print_first(queue, values);
}
