#pragma once

#include <algorithm>

#include "model/trace.h"

namespace gpuwhy::rules {

// What the optimiser would gain can't be measured from one run. Half of the time is a cautious guess.
inline constexpr double kOptimiserGain = 0.5;

// The share of the kernel's time that it ran with optimisation off.
inline double debug_share(const KernelTotals& kernel, const Trace& trace) {
  const auto debug = std::ranges::find(trace.builds.debug_kernels, kernel.name, &DebugKernel::name);
  return debug == trace.builds.debug_kernels.end() ? 0 : debug->share;
}

}  // namespace gpuwhy::rules
