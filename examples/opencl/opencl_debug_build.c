// An option for debugging was left in. The twin builds without it.
#include "sample.h"

int main(int argc, char** argv) {
  const size_t count = sized(1U << 15U, 1U << 22U);
  const Session session = open_session();
  cl_mem values = make_values(session.context, count);
  const char* source = relax_source;
  cl_program program = clCreateProgramWithSource(session.context, 1, &source, NULL, NULL);
  const char* options = "-cl-opt-disable";
  if (wants_fixed(argc, argv)) options = "";
  check(clBuildProgram(program, 0, NULL, options, NULL, NULL));  // blame: debug-build
  cl_kernel kernel = relax_kernel(program, values, (cl_int)sized(2000, 4000));
  for (int step = 0; step < 10; ++step) {
    check(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  }
  print_first(session.queue, values);
}
