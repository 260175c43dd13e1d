#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/setup/cpu_time.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

bool saw_everything(const Run& run) {
  return run.gpu_used() == false && run.dropped_records == 0 && run.observers.cuda &&
         std::ranges::none_of(run.traces, [](const Trace& trace) { return trace.blind_from_s.has_value(); });
}

// Such a program may have been about to use the GPU, or have tried to.
bool met_trouble(const Recording& recording) {
  const auto is_refused = [](const Trace& trace) {
    return trace.backend == Backend::kCuda && (trace.devices.empty() || !trace.failures.empty());
  };
  const auto finds_error = [&](const Rule& rule) {
    const Findings findings = rule.judge(recording);
    return std::ranges::count(findings, Severity::kError, &Finding::severity) > 0;
  };
  return program_failed(recording.run) || std::ranges::any_of(recording.run.traces, is_refused) ||
         std::ranges::any_of(obstacle_rules(), finds_error);
}

// The driver can fail before it loads our agent, which would look like never having been asked.
bool driver_looks_sound(const Recording& recording) {
  const auto& [machine, run] = recording;
  if (!machine.unseen.empty()) return false;
  if (machine.nvidia_module.device_nodes == 0 && machine.off_bus_nvidia_nodes.empty()) return false;
  return std::ranges::none_of(run.libraries, [&](const LibraryRequest& request) {
    const LibraryFile* file = request.winner();
    if (library_role(request.name) != LibraryRole::kCudaDriver || file == nullptr) return false;
    const std::string& version = recording.machine.nvidia_module.version;
    return !version.empty() && !file->target.empty() && !file->target.ends_with(version);
  });
}

std::string the_offer(const Run& run) {
  for (const Trace& trace : run.traces) {
    const auto gpu = std::ranges::find(trace.devices, DeviceType::kGpu, &Device::type);
    if (gpu != trace.devices.end())
      return text::format("the driver offered {}, and no kernel or copy was sent to it", gpu->name);
  }
  return "an NVIDIA GPU and its driver are here, and the program never started CUDA";
}

std::vector<std::string> fix_keys(const Run& run) {
  std::vector<std::string> keys;
  if (uses_framework(run, "torch")) keys.emplace_back("pytorch");
  for (const char* name : {"jax", "tensorflow", "cupy", "onnxruntime"}) {
    if (uses_framework(run, name)) keys.emplace_back(name);
  }
  return keys;
}

}  // namespace

Findings gpu_never_requested(const Recording& recording) {
  const Run& run = recording.run;
  if (!has_gpu_code(run) || run.has_device_work() || !saw_everything(run) || met_trouble(recording))
    return {};
  const bool offered = was_offered_gpu(run, Backend::kCuda) || was_offered_gpu(run, Backend::kOpenCl);
  if (!offered && (!driver_looks_sound(recording) || (wants_opencl(run) && !wants_cuda(run)))) return {};

  Finding finding{.id = "gpu-never-requested",
                  .certainty = offered && run.exit_code == 0 ? Certainty::kProved : Certainty::kLikely,
                  .evidence = {the_offer(run)}};
  const bool computed = show_cpu_time(run, finding) >= kLeastSeconds;
  // A program that prints a version, lists devices or watches them has no work to give.
  if (computed && (offered || wants_cuda(run) || has_framework(run))) {
    finding.severity = Severity::kError;
    finding.title = "the program computed on the CPU, and never gave the GPU any work";
    finding.fix = filled_fix(finding.id, fix_keys(run), {});
  } else {
    finding.severity = Severity::kNote;
    finding.title = "the program loaded GPU libraries, and gave the GPU no work";
  }
  return {finding};
}

}  // namespace gpuwhy::rules
