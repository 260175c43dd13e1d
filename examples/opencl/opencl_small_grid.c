// One work-item loops over all the values. The twin has a work-item for each.
#include "sample.h"

static const char* const source =
    "kernel void relax(global float* values, uint count) {\n"
    "  for (uint at = get_global_id(0); at < count; at += get_global_size(0)) {\n"
    "    float value = values[at];\n"
    "    for (int i = 0; i < 1000; ++i) value = 0.99999f * value + 0.001f;\n"
    "    values[at] = value;\n"
    "  }\n"
    "}\n";

int main(int argc, char** argv) {
  const cl_uint count = sized(1U << 17U, 1U << 16U);
  const Session session = open_session();
  cl_command_queue queue = session.queue;
  cl_mem values = make_values(session.context, count);
  cl_kernel kernel = build_kernel(session.context, source, "relax");
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&values));
  check(clSetKernelArg(kernel, 1, sizeof count, &count));
  size_t items = 1;
  if (wants_fixed(argc, argv)) items = count;
  for (int step = 0; step < 5; ++step) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));  // blame: small-grid
  }
  print_first(queue, values);
}
