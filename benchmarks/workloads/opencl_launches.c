// opencl_launches WORK_ITEMS ROUNDS LAUNCHES: launches one kernel again and again, and prints how long it
// took.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "sample.h"

// A host that runs far ahead would only measure how a driver copes with a long queue.
enum { kLaunchesPerWait = 1000 };

static double now_s(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + ((double)now.tv_nsec * 1e-9);
}

int main(int argc, char** argv) {
  if (argc != 4) {
    puts("usage: opencl_launches WORK_ITEMS ROUNDS LAUNCHES");
    return EXIT_FAILURE;
  }
  const size_t items = strtoul(argv[1], NULL, 10);
  const size_t launches = strtoul(argv[3], NULL, 10);
  const Session session = open_session();
  cl_mem values = make_values(session.context, items);
  cl_kernel kernel = build_relax(session.context, values, (cl_int)strtol(argv[2], NULL, 10));
  double start_s = 0;
  // The first launch loads the kernel, and is not timed.
  for (size_t launch = 0; launch <= launches; ++launch) {
    check(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    if (launch % kLaunchesPerWait == 0 || launch == launches) check(clFinish(session.queue));
    if (launch == 0) start_s = now_s();
  }
  char device[256] = "";
  check(clGetDeviceInfo(best_device(), CL_DEVICE_NAME, sizeof device, device, NULL));
  printf("device: %s\nseconds: %.6f\n", device, now_s() - start_s);
}
