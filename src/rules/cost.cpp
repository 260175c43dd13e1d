#include "rules/cost.h"

#include <algorithm>
#include <array>

#include "knowledge/causes.h"
#include "model/text.h"

namespace gpuwhy::rules {
namespace {

struct Dialect {
  Backend backend;
  std::string_view framework;
  std::string_view fix_key;
};

constexpr std::array kDialects{
    Dialect{Backend::kCuda, "torch", "pytorch"},       Dialect{Backend::kCuda, "jax", "jax"},
    Dialect{Backend::kCuda, "cupy", "cupy"},           Dialect{Backend::kCuda, "pycuda", "pycuda"},
    Dialect{Backend::kOpenCl, "pyopencl", "pyopencl"},
};

}  // namespace

bool worth_flagging(double seconds, double phase_s, double least_share) {
  return seconds >= kLeastSeconds && seconds >= least_share * phase_s;
}

bool worth_flagging_in_loop(double seconds, const Timeline& timeline, double least_share) {
  return worth_flagging(seconds, timeline.span_s()) &&
         worth_flagging(seconds, timeline.span_s() - timeline.warm_up_s - timeline.gap_preempted_s,
                        least_share);
}

std::string fix_in_dialect(std::string_view id, const Run& run, const Trace& trace) {
  const Process* process = run.process(trace.pid);
  if (process == nullptr || process->python_version.empty()) {
    return knowledge::fix_for(id, {trace.backend == Backend::kCuda ? "cuda" : "opencl"});
  }
  std::vector<std::string> keys;
  for (const Dialect& dialect : kDialects) {
    if (dialect.backend == trace.backend && std::ranges::count(process->frameworks, dialect.framework) > 0) {
      keys.emplace_back(dialect.fix_key);
    }
  }
  return knowledge::fix_for(id, keys);
}

std::string_view device_word(const Trace& trace) {
  const bool on_other = std::ranges::any_of(
      trace.devices, [](const Device& device) { return device.used && device.type != DeviceType::kGpu; });
  return on_other ? "device" : "GPU";
}

std::string estimated_count(double count, const Timeline& timeline) {
  return timeline.sampled() ? "about " + text::count(text::two_digits(count)) : text::count(count);
}

}  // namespace gpuwhy::rules
