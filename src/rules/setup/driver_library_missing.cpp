#include "model/text.h"
#include "rules/setup/failed_loads.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr std::string_view kId = "driver-library-missing";

std::string the_gpu(const Facts& machine) {
  if (!machine.off_bus_nvidia_nodes.empty())
    return "a GPU is here, as " + machine.off_bus_nvidia_nodes.front();
  const NvidiaModule& module = machine.nvidia_module;
  if (!module.version.empty())
    return text::format("an NVIDIA GPU is here, and the kernel has driver {} loaded", module.version);
  if (module.loaded || module.device_nodes > 0)
    return "an NVIDIA GPU is here, and the kernel's driver is loaded";
  return "an NVIDIA GPU is on the PCI bus, and the kernel's driver is not loaded either";
}

std::string fix(const Facts& machine, const LibraryRequest& request) {
  if (request.good_copy.empty()) return filled_fix(kId, platform_keys(machine), {});
  // Containers are given libcuda.so.1 alone, and some programs ask for libcuda.so.
  const bool same_name = text::base_name(request.good_copy) == name_of(request);
  return filled_fix(kId, {same_name ? "installed-elsewhere" : "other-name"},
                    {{"<folder>", folder_of(request.good_copy)},
                     {"<copy>", request.good_copy},
                     {"<name>", name_of(request)}});
}

}  // namespace

Findings driver_library_missing(const Recording& recording) {
  const auto& [machine, run] = recording;
  // Without a card, nobody would have installed it.
  if (!machine.has_nvidia_gpu() || cuda_worked(run)) return {};
  for (const FailedLoad& load : failed_loads(run, LoadFault::kMissing)) {
    const LibraryRequest& request = *load.request;
    if (library_role(request.name) != LibraryRole::kCudaDriver) continue;
    Finding finding{.id = std::string(kId),
                    .severity = Severity::kError,
                    .certainty = request.predicted ? Certainty::kLikely : Certainty::kProved,
                    .title = text::format("the NVIDIA driver's library, {}, was not found", name_of(request)),
                    .evidence = {who_asked(request), places_tried(request)},
                    .fix = fix(machine, request)};
    for (const LibraryFile& file : request.found) finding.evidence.push_back(state_of(file));
    if (!request.good_copy.empty()) finding.evidence.push_back("a good copy lies at " + request.good_copy);
    finding.evidence.push_back(the_gpu(machine));
    return {finding};
  }
  return {};
}

}  // namespace gpuwhy::rules
