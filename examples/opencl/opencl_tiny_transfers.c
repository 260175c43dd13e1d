// The input goes up one value at a time. The twin sends it in one copy.
#include "sample.h"

int main(int argc, char** argv) {
  static float input[1U << 16U];
  const size_t count = sizeof input / sizeof input[0];
  for (size_t i = 0; i < count; ++i) input[i] = 1.0F / (float)(i + 1);
  const Session session = open_session();
  cl_command_queue queue = session.queue;
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_relax(session.context, values, 100);
  size_t bytes = sizeof(float);
  if (wants_fixed(argc, argv)) bytes = sizeof input;
  for (size_t at = 0; at < count * sizeof(float); at += bytes) {
    const float* from = input + (at / sizeof(float));
    // blame: tiny-transfers
    check(clEnqueueWriteBuffer(queue, values, CL_TRUE, at, bytes, from, 0, NULL, NULL));
  }
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  print_first(queue, values);
}
