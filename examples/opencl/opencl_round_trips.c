// Every step's result comes down, and goes up again as the next input. The twin leaves it on the device.
#include "sample.h"

int main(int argc, char** argv) {
  static float host[1U << 21U];
  const size_t bytes = sizeof host;
  const size_t count = bytes / sizeof host[0];
  const Session session = open_session();
  cl_command_queue queue = session.queue;
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_relax(session.context, values, 1);
  const size_t steps = sized(1000, 500);
  for (size_t step = 0; step < steps; ++step) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    if (wants_fixed(argc, argv)) continue;
    check(clEnqueueReadBuffer(queue, values, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    check(clEnqueueWriteBuffer(queue, values, CL_TRUE, 0, bytes, host, 0, NULL, NULL));  // blame: round-trips
  }
  print_first(queue, values);
}
