// Every step reads a value back to see whether the work is done. The twin looks once in a thousand steps.
#include "sample.h"

int main(int argc, char** argv) {
  const size_t count = sized(256, 1U << 18U);
  const Session session = open_session();
  cl_command_queue queue = session.queue;
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_relax(session.context, values, (cl_int)sized(100, 1000));
  int steps_between_looks = 1;
  if (wants_fixed(argc, argv)) steps_between_looks = 1000;
  float first = 0;
  for (int step = 0; step < 30000 && first < 1000; ++step) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    if (step % steps_between_looks != 0) continue;
    check(clEnqueueReadBuffer(queue, values, CL_TRUE, 0, 4, &first, 0, NULL, NULL));  // blame: sync-in-loop
  }
  print_first(queue, values);
}
