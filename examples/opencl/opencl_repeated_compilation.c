// Every step builds the same program again. The twin builds it once.
#include "sample.h"

static cl_kernel build(cl_context context, cl_mem values) {
  const char* source = relax_source;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  check(clBuildProgram(program, 0, NULL, "", NULL, NULL));  // blame: repeated-compilation
  cl_kernel kernel = relax_kernel(program, values, 100);
  check(clReleaseProgram(program));
  return kernel;
}

int main(int argc, char** argv) {
  const size_t count = 4096;
  const size_t steps = sized(24, 600);
  const Session session = open_session();
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build(session.context, values);
  for (size_t step = 0; step < steps; ++step) {
    check(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    if (wants_fixed(argc, argv)) continue;
    check(clReleaseKernel(kernel));
    kernel = build(session.context, values);
  }
  print_first(session.queue, values);
}
