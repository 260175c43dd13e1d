// Each launch works on a few values. The twin covers them all with one.
#include "sample.h"

int main(int argc, char** argv) {
  const size_t count = sized(1U << 23U, 1U << 21U);
  const Session session = open_session();
  cl_command_queue queue = session.queue;
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_relax(session.context, values, 1);
  size_t piece = 16;
  if (wants_fixed(argc, argv)) piece = count;
  for (size_t at = 0; at < count; at += piece) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, &at, &piece, NULL, 0, NULL, NULL));  // blame: tiny-kernels
  }
  print_first(queue, values);
}
