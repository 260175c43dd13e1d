#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/waste/debug_cost.h"
#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr double kSmallFill = 0.1;
// Shorter kernels are mostly launch and latency, whatever their size.
constexpr double kLeastKernelS = 500e-6;
// Healthy programs have some small kernels, such as a reduction's last stage.
constexpr double kLeastShareOfSpan = 0.25;
// The fewest threads that any GPU's compute unit needs to be busy.
constexpr double kLanesPerUnit = 32;

// Collectives and timers wait by design, on as little of the device as they can.
bool only_waits(const KernelTotals& kernel) {
  return kernel.name.find("nccl") != std::string::npos ||
         kernel.name.find("spin_kernel") != std::string::npos ||
         kernel.name.find("DelayKernel") != std::string::npos;
}

const Device* device_of(const KernelTotals& kernel, const Trace& trace) {
  const auto device = std::ranges::find(trace.devices, kernel.device, &Device::index);
  return device == trace.devices.end() || device->compute_units == 0 || device->type == DeviceType::kOther
             ? nullptr
             : &*device;
}

double fill_of(const KernelTotals& kernel, const Device& device) {
  const double busy_units = device.type == DeviceType::kGpu
                                ? std::min(kernel.blocks, kernel.threads / kLanesPerUnit)
                                : kernel.blocks;
  return busy_units / device.compute_units;
}

double recoverable_s(const KernelTotals& kernel, const Trace& trace) {
  const Device* device = device_of(kernel, trace);
  if (device == nullptr || kernel.blocks == 0 || kernel.seconds < kLeastKernelS * kernel.count ||
      only_waits(kernel))
    return 0;
  const double fill = fill_of(kernel, *device);
  // A device of under ten units, such as a laptop's CPU, can't be filled less than by one group.
  if (fill >= kSmallFill && kernel.blocks > 1.01) return 0;
  return kernel.alone_s * (1 - fill) * (1 - (kOptimiserGain * debug_share(kernel, trace)));
}

std::string shape_of(const KernelTotals& kernel, Backend backend) {
  const bool cuda = backend == Backend::kCuda;
  std::string threads = text::counted(kernel.threads, cuda ? "thread" : "work-item");
  if (kernel.threads == kernel.blocks) return threads;
  return threads + " in " + text::counted(kernel.blocks, cuda ? "block" : "work-group");
}

}  // namespace

Findings small_grid(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    Culprits<KernelTotals> kernels;
    for (const KernelTotals& kernel : trace.timeline.kernels)
      kernels.add(kernel, recoverable_s(kernel, trace));
    if (!worth_flagging(kernels.seconds(), trace.timeline.span_s(), kLeastShareOfSpan)) continue;

    const KernelTotals& worst = kernels.worst();
    const Device& device = *device_of(worst, trace);
    Finding finding{
        .id = "small-grid",
        .title = text::format("a kernel runs for {} on {} of the {}", text::duration(worst.seconds),
                              text::percent(fill_of(worst, device)), device_word(trace)),
        .evidence = {text::format("`{}` is launched with {}, and nothing else runs on the {} {} meanwhile",
                                  worst.name.substr(0, worst.name.find_first_of("<(", 1)),
                                  shape_of(worst, trace.backend), device.compute_units,
                                  trace.backend == Backend::kCuda ? "multiprocessors" : "compute units")},
        .fix = fix_in_dialect("small-grid", recording.run, trace),
        .where = worst.where,
        .seconds = kernels.seconds()};
    kernels.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
