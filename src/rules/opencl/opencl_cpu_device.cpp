#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/opencl/opencl_rules.h"

namespace gpuwhy::rules {
namespace {

// The device is chosen where the first context is made.
Location choosing_line(const Trace& trace) {
  const ObjectTotals* first = nullptr;
  for (const ObjectTotals& row : trace.objects) {
    if (row.kind == ObjectKind::kContext && (first == nullptr || row.first_s < first->first_s)) first = &row;
  }
  return first == nullptr ? trace.timeline.kernels.front().where : first->where;
}

std::string fix_for_offer(const GpuOffer& offer, const Run& run, const Trace& trace) {
  const std::string choice =
      text::format("take platform {}, device {}: ", offer.platform_index, offer.device_index);
  std::string fix = choice + fix_in_dialect("opencl-cpu-device", run, trace);
  for (const auto& [name, index] : {std::pair<std::string_view, uint32_t>("PLATFORM", offer.platform_index),
                                    std::pair<std::string_view, uint32_t>("DEVICE", offer.device_index)}) {
    const std::string placeholder = text::format("<{}>", name);
    for (size_t at = fix.find(placeholder); at != std::string::npos; at = fix.find(placeholder))
      fix.replace(at, placeholder.size(), std::to_string(index));
  }
  return fix;
}

}  // namespace

Findings opencl_cpu_device(const Recording& recording) {
  const Run& run = recording.run;
  // A program that uses the GPU too has chosen the CPU on purpose.
  if (run.gpu_used().value_or(true)) return {};
  for (const Trace& trace : run.traces) {
    const auto cpu = std::ranges::find(trace.devices, true, &Device::used);
    if (trace.gpu_offers.empty() || trace.timeline.kernels.empty() || cpu == trace.devices.end()) continue;
    Finding finding{
        .id = "opencl-cpu-device",
        .severity = Severity::kError,
        .certainty = Certainty::kProved,
        .title = "the kernels ran on the CPU, though OpenCL offers a GPU",
        .evidence = {text::format("they ran for {} on {}", text::duration(trace.timeline.kernel_s),
                                  text::trim(cpu->name))},
        .fix = fix_for_offer(trace.gpu_offers.front(), run, trace),
        .where = choosing_line(trace)};
    const GpuOffer& offer = trace.gpu_offers.front();
    finding.evidence.push_back(text::format(
        "platform {} ({}) has {} as device {}{}", offer.platform_index, offer.platform,
        text::trim(offer.name), offer.device_index,
        trace.gpu_offers.size() > 1 ? text::format("; there are {} GPUs in all", trace.gpu_offers.size())
                                    : ""));
    return {finding};
  }
  return {};
}

}  // namespace gpuwhy::rules
