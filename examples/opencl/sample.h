// What the OpenCL samples in C share. Any failure ends the program.
#pragma once

// NOLINTNEXTLINE(*-macro-usage): OpenCL's headers ask for it
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>

// `relax(values, rounds)` works on one float for each work-item.
extern const char* const relax_source;

typedef struct {
  cl_context context;
  cl_command_queue queue;
} Session;

bool wants_fixed(int argc, char** argv);
void check(cl_int status);

// The first GPU of any platform, or else the first device.
cl_device_id best_device(void);
// The samples do as much work as takes about a second on either.
size_t sized(size_t for_cpu, size_t for_gpu);

Session open_session(void);
void close_session(Session session);
// The kernel keeps its program alive.
cl_kernel build_kernel(cl_context context, const char* source, const char* name);
cl_kernel relax_kernel(cl_program program, cl_mem values, cl_int rounds);
cl_kernel build_relax(cl_context context, cl_mem values, cl_int rounds);

// Floats that all differ.
cl_mem make_values(cl_context context, size_t count);
void print_first(cl_command_queue queue, cl_mem values);
