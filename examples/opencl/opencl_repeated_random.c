// Every batch of noise starts from the same seed. The twin counts its batches into the seed.
#include <stdio.h>

#include "sample.h"

static const char* const source =
    "kernel void noise(global float* out, uint seed) {\n"
    "  uint state = seed * get_global_size(0) + get_global_id(0);\n"
    "  for (int i = 0; i < 8; ++i) state = (state ^ (state >> 16)) * 1664525u + 1013904223u;\n"
    "  out[get_global_id(0)] = state / 4294967296.0f;\n"
    "}\n";

int main(int argc, char** argv) {
  static float numbers[4096];
  const size_t count = sizeof numbers / sizeof numbers[0];
  const Session session = open_session();
  cl_command_queue queue = session.queue;
  cl_mem out = make_values(session.context, count);
  cl_kernel noise = build_kernel(session.context, source, "noise");
  check(clSetKernelArg(noise, 0, sizeof(cl_mem), (const void*)&out));
  cl_uint seed = 1;
  for (int batch = 0; batch < 5; ++batch) {
    if (wants_fixed(argc, argv)) ++seed;
    check(clSetKernelArg(noise, 1, sizeof seed, &seed));
    // blame: repeated-random
    check(clEnqueueNDRangeKernel(queue, noise, 1, NULL, &count, NULL, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL));
    printf("batch %d begins with %g\n", batch, numbers[0]);
  }
}
