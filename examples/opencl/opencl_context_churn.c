// Every job gets a context of its own. The twin makes one for all.
#include "sample.h"

static void run_jobs(size_t jobs) {
  const size_t count = 4096;
  cl_device_id device = best_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);  // blame: context-churn
  const Session session = {context, clCreateCommandQueue(context, device, 0, NULL)};
  cl_kernel kernel = build_kernel(context, relax_source, "relax");
  const cl_int rounds = 100;
  check(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
  for (size_t job = 0; job < jobs; ++job) {
    cl_mem values = make_values(context, count);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&values));
    check(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    print_first(session.queue, values);
    check(clReleaseMemObject(values));
  }
  check(clReleaseKernel(kernel));
  close_session(session);
}

int main(int argc, char** argv) {
  const size_t jobs = sized(24, 6);
  if (wants_fixed(argc, argv)) {
    run_jobs(jobs);
  } else {
    for (size_t job = 0; job < jobs; ++job) run_jobs(1);
  }
}
