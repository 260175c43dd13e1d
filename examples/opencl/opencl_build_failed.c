// The kernel uses a constant that nothing defines, and the program says only "error -11". The twin defines
// it.
#include "sample.h"

static const char* const source =
    "kernel void relax(global float* values, int rounds) {\n"
    "  for (int i = 0; i < rounds; ++i) values[get_global_id(0)] += STEP;\n"
    "}\n";

int main(int argc, char** argv) {
  const size_t count = 4096;
  const Session session = open_session();
  cl_mem values = make_values(session.context, count);
  const char* text = source;
  cl_program program = clCreateProgramWithSource(session.context, 1, &text, NULL, NULL);
  const char* options = "";
  if (wants_fixed(argc, argv)) options = "-DSTEP=0.5f";
  check(clBuildProgram(program, 0, NULL, options, NULL, NULL));  // blame: opencl-build-failed
  cl_kernel kernel = relax_kernel(program, values, 100);
  check(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  print_first(session.queue, values);
}
