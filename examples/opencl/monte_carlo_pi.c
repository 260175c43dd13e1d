// Estimates pi by throwing darts at a square, several times over. It runs, prints no error, and has two
// faults: each estimate makes a context of its own and never frees it, and each starts its generator afresh,
// and so throws the same darts. With --fixed, one context and one generator serve all the estimates.
#include <stdio.h>

#include "sample.h"

enum { kGroups = 1024, kGroupSize = 64 };

// The compiler warns of the constant in the fourth line, in a log that this program never reads.
static const char* const source =
    "float next_random(uint* state) {\n"
    "  *state = *state * 747796405u + 2891336453u;\n"
    "  uint word = ((*state >> ((*state >> 28) + 4)) ^ *state) * 277803737u;\n"
    "  return (float)((word >> 22) ^ word) / RANGE;\n"
    "}\n"
    "kernel void throw_darts(global uint* hits, local uint* sums, uint darts, uint round) {\n"
    "  uint state = (round * get_global_size(0) + get_global_id(0)) * 2654435761u;\n"
    "  uint me = get_local_id(0), inside = 0;\n"
    "  for (uint i = 0; i < darts; ++i) {\n"
    "    float x = next_random(&state), y = next_random(&state);\n"
    "    inside += x * x + y * y < 1;\n"
    "  }\n"
    "  sums[me] = inside;\n"
    "  for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (me < width) sums[me] += sums[me + width];\n"
    "  }\n"
    "  if (me == 0) hits[get_group_id(0)] = sums[0];\n"
    "}\n";

typedef struct {
  cl_command_queue queue;
  cl_kernel kernel;
  cl_mem hits;    // one count for each work-group
  cl_uint round;  // how far the generator has come
} Thrower;

static Thrower make_thrower(const char* options) {
  cl_device_id device = best_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);  // blame: context-churn
  const char* text = source;
  cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  check(clBuildProgram(program, 0, NULL, options, NULL, NULL));  // blame: opencl-build-warnings
  return (Thrower){.queue = clCreateCommandQueue(context, device, 0, NULL),
                   .kernel = clCreateKernel(program, "throw_darts", NULL),
                   .hits = clCreateBuffer(context, CL_MEM_WRITE_ONLY, kGroups * sizeof(cl_uint), NULL, NULL)};
}

static double estimate_pi(Thrower* thrower, cl_uint darts) {
  const size_t group = kGroupSize;
  const size_t items = kGroups * group;
  cl_command_queue queue = thrower->queue;
  cl_kernel kernel = thrower->kernel;
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&thrower->hits));
  check(clSetKernelArg(kernel, 1, group * sizeof(cl_uint), NULL));
  check(clSetKernelArg(kernel, 2, sizeof darts, &darts));
  check(clSetKernelArg(kernel, 3, sizeof thrower->round, &thrower->round));
  // blame: repeated-random
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  ++thrower->round;

  cl_uint hits[kGroups];
  check(clEnqueueReadBuffer(queue, thrower->hits, CL_TRUE, 0, sizeof hits, hits, 0, NULL, NULL));
  double inside = 0;
  for (int i = 0; i < kGroups; ++i) inside += hits[i];
  return 4 * inside / ((double)items * darts);
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const char* options = "-DRANGE=4294967295";
  if (fixed) options = "-DRANGE=4294967296.0f";
  const size_t estimates = sized(16, 6);
  const cl_uint darts = sized(50, 50000);
  Thrower thrower = {0};
  double sum = 0;
  for (size_t i = 0; i < estimates; ++i) {
    if (!fixed || i == 0) thrower = make_thrower(options);
    const double estimate = estimate_pi(&thrower, darts);
    if (i < 3) printf("estimate %zu: %.6f\n", i + 1, estimate);
    sum += estimate;
  }
  printf("mean of %zu: %.6f\n", estimates, sum / (double)estimates);
}
