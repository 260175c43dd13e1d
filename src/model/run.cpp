#include "model/run.h"

#include <algorithm>

namespace gpuwhy {
namespace {

bool worked_on_gpu(const Trace& trace) {
  if (!trace.timeline.has_work()) return trace.backend == Backend::kCuda && trace.lost_launches > 0;
  return trace.backend == Backend::kCuda || std::ranges::any_of(trace.devices, [](const Device& device) {
           return device.used && device.type != DeviceType::kCpu;
         });
}

bool loaded(const Run& run, std::string_view library) {
  const auto names_it = [&](const std::string& path) { return path.find(library) != std::string::npos; };
  return std::ranges::any_of(
             run.libraries,
             [&](const auto& request) { return !request.loaded.empty() && names_it(request.name); }) ||
         std::ranges::any_of(run.processes, [&](const auto& process) {
           return std::ranges::any_of(process.gpu_libraries, names_it);
         });
}

}  // namespace

const Process* Run::process(int pid) const {
  const auto found = std::ranges::find(processes, pid, &Process::pid);
  return found == processes.end() ? nullptr : &*found;
}

bool Run::has_device_work() const {
  return std::ranges::any_of(traces, [](const Trace& trace) { return trace.timeline.has_work(); });
}

std::optional<bool> Run::gpu_used() const {
  if (std::ranges::any_of(traces, worked_on_gpu) || gpu_seen_busy.value_or(false)) return true;
  // A driver that offered no device can't have run anything, traced or not.
  const bool blind = std::ranges::any_of(traces, [](const Trace& trace) {
    return trace.cut_off || (!trace.devices.empty() &&
                             (trace.blind_from_s || (trace.lost_launches > 0 && !trace.timeline.has_work())));
  });
  if (blind || untraced_processes > 0 || (!observers.cuda && loaded(*this, "libcuda.so")) ||
      (!observers.opencl && loaded(*this, "libOpenCL"))) {
    return std::nullopt;
  }
  return false;
}

}  // namespace gpuwhy
