// Extension functions go straight to the driver. Command buffers run kernels that way, so once one is
// replayed, a device that seems idle may be busy.
#include <array>
#include <atomic>
#include <string_view>

#include "agent/opencl/agent.h"
#include "agent/opencl/route.h"

namespace gpuwhy::agent::opencl {
namespace {

using Replay = cl_int (*)(cl_uint, cl_command_queue*, void*, cl_uint, const cl_event*, cl_event*);

// Each driver has its own.
constinit std::array<std::atomic<Replay>, kMaxRoutes> replays{};
constinit std::atomic<const Agent*> blinded = nullptr;

template <size_t Index>
cl_int replay(cl_uint count, cl_command_queue* queues, void* commands, cl_uint waits,
              const cl_event* wait_list, cl_event* event) {
  with_agent([](Agent& agent) {
    if (blinded.exchange(&agent) != &agent) agent.go_blind("kernels in command buffers are not traced");
  });
  return replays[Index].load()(count, queues, commands, waits, wait_list, event);
}

template <size_t... Indices>
Replay in_front_of(Replay drivers, std::index_sequence<Indices...> /*slots*/) {
  for (const auto& [index, ours] : {std::pair<size_t, Replay>(Indices, &replay<Indices>)...}) {
    Replay known = nullptr;
    if (replays.at(index).compare_exchange_strong(known, drivers) || known == drivers) return ours;
  }
  return drivers;
}

void* find_extension(const Api& next, cl_platform_id platform, const char* name) {
  void* function = next.clGetExtensionFunctionAddressForPlatform(platform, name);
  if (function == nullptr || name == nullptr || std::string_view(name) != "clEnqueueCommandBufferKHR")
    return function;
  return reinterpret_cast<void*>(
      in_front_of(reinterpret_cast<Replay>(function), std::make_index_sequence<kMaxRoutes>()));
}

}  // namespace

void add_extension_hooks(HookTable table) {
  table.add<&Api::clGetExtensionFunctionAddressForPlatform, find_extension>();
}

}  // namespace gpuwhy::agent::opencl
