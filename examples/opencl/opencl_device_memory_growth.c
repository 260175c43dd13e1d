// Every step makes a scratch buffer, and nothing releases it. The twin does.
#include "sample.h"

int main(int argc, char** argv) {
  const size_t count = 1U << 18U;
  const size_t bytes = count * sizeof(float);
  const Session session = open_session();
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_relax(session.context, values, (cl_int)sized(20, 100000));
  for (int step = 0; step < 100; ++step) {
    cl_mem scratch = clCreateBuffer(session.context, 0, bytes, NULL, NULL);  // blame: device-memory-growth
    check(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    check(clEnqueueCopyBuffer(session.queue, values, scratch, 0, 0, bytes, 0, NULL, NULL));
    check(clFinish(session.queue));
    if (wants_fixed(argc, argv)) check(clReleaseMemObject(scratch));
  }
  print_first(session.queue, values);
}
