// Every launch hands back an event, and nothing releases it. The twin does.
#include "sample.h"

int main(int argc, char** argv) {
  const size_t count = sized(1024, 1U << 20U);
  const Session session = open_session();
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_relax(session.context, values, (cl_int)sized(100, 2000));
  cl_command_queue queue = session.queue;
  for (int step = 0; step < 3000; ++step) {
    cl_event done = NULL;
    // blame: handle-leak
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, &done));
    if (step % 100 == 99) check(clWaitForEvents(1, &done));
    if (wants_fixed(argc, argv)) check(clReleaseEvent(done));
  }
  print_first(queue, values);
}
