#include "agent/opencl/route.h"

#include <algorithm>
#include <atomic>

namespace gpuwhy::agent::opencl {

const Route* add_route(const Api* next, size_t entries, bool is_layer,
                       decltype(Api::clGetPlatformIDs) platforms) {
  static std::atomic<size_t> taken = 0;
  const size_t index = taken++;
  if (index >= kMaxRoutes) return nullptr;
  Route& route = routes[index];
  std::memcpy(&route.next, next, std::min(entries * sizeof(void*), sizeof(Api)));
  route.next.clGetPlatformIDs = platforms;
  route.is_layer = is_layer;
  for (const auto add_hooks :
       {add_context_hooks, add_queue_hooks, add_memory_hooks, add_program_hooks, add_launch_hooks,
        add_copy_hooks, add_map_hooks, add_event_hooks, add_extension_hooks}) {
    add_hooks(HookTable(index));
  }
  return &route;
}

}  // namespace gpuwhy::agent::opencl
