// The first way in: loaders that honour OPENCL_LAYERS call these.
#include <dlfcn.h>

#include <algorithm>

#include "agent/opencl/route.h"

namespace gpuwhy::agent::opencl {
namespace {

// From cl_layer.h, whose declarations would hide our definitions.
constexpr cl_uint kLayerApiVersionQuery = 0x4240;
constexpr cl_uint kLayerApiVersion = 100;

// Our thread calls through the loader, so a program's dlclose must not take it away.
void keep_loaded(const Api& loader) {
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(loader.clGetEventProfilingInfo), &library) == 0) return;
  if (dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) dlerror();
}

cl_int start_layer(cl_uint entries, const Api* next, cl_uint* entries_out, const Api** hooks_out) {
  if (next == nullptr || entries_out == nullptr || hooks_out == nullptr) return CL_INVALID_VALUE;
  const Route* route = add_route(next, entries, true, next->clGetPlatformIDs);
  if (route == nullptr) return CL_OUT_OF_RESOURCES;
  keep_loaded(route->next);
  *entries_out = std::min<cl_uint>(entries, sizeof(Api) / sizeof(void*));
  *hooks_out = &route->hooks;
  return CL_SUCCESS;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cl_int clGetLayerInfo(cl_uint name, size_t room, void* value, size_t* size_out) {
  if (name != kLayerApiVersionQuery) return CL_INVALID_VALUE;
  return answer(&kLayerApiVersion, sizeof(kLayerApiVersion), room, value, size_out);
}

cl_int clInitLayer(cl_uint entries, const Api* next, cl_uint* entries_out, const Api** hooks_out) {
  return start_layer(entries, next, entries_out, hooks_out);
}

cl_int clInitLayerWithProperties(cl_uint entries, const Api* next, cl_uint* entries_out,
                                 const Api** hooks_out, const cl_ulong* /*properties*/) {
  return start_layer(entries, next, entries_out, hooks_out);
}
}
#pragma GCC visibility pop

}  // namespace gpuwhy::agent::opencl
