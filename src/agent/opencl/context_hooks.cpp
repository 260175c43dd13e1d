#include "agent/opencl/lifetime.h"

namespace gpuwhy::agent::opencl {
namespace {

using Notify = void (*)(const char*, const void*, size_t, void*);

template <typename Make>
cl_context make_context(std::string_view call, cl_int* status_out, const Make& make) {
  guarded([] { Agent::start(); });
  return create(call, status_out, make, [](Agent& agent, cl_context context, uint64_t start_ns) {
    note_created(agent, context, {.kind = wire::Object::kContext}, start_ns);
  });
}

cl_context create_context(const Api& next, const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices, Notify notify, void* data, cl_int* status_out) {
  return make_context("clCreateContext", status_out, [&](cl_int* status) {
    return next.clCreateContext(properties, count, devices, notify, data, status);
  });
}

cl_context create_from_type(const Api& next, const cl_context_properties* properties, cl_device_type type,
                            Notify notify, void* data, cl_int* status_out) {
  return make_context("clCreateContextFromType", status_out, [&](cl_int* status) {
    return next.clCreateContextFromType(properties, type, notify, data, status);
  });
}

}  // namespace

void add_context_hooks(HookTable table) {
  table.add<&Api::clCreateContext, create_context>();
  table.add<&Api::clCreateContextFromType, create_from_type>();
  table.add<&Api::clRetainContext, retain<&Api::clRetainContext, cl_context>>();
  table.add<&Api::clReleaseContext, release<&Api::clReleaseContext, cl_context>>();
  table.add<&Api::clGetContextInfo,
            get_info<&Api::clGetContextInfo, cl_context, CL_CONTEXT_REFERENCE_COUNT>>();
}

}  // namespace gpuwhy::agent::opencl
