#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/waste/debug_cost.h"
#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {

Findings debug_build(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    Culprits<KernelTotals> kernels;
    for (const KernelTotals& kernel : trace.timeline.kernels)
      kernels.add(kernel, kernel.seconds * debug_share(kernel, trace));
    const double debug_s = std::min(kernels.seconds(), trace.timeline.kernel_s);
    if (!worth_flagging(debug_s, trace.timeline.span_s(), kLeastShare / kOptimiserGain)) continue;

    const DebugKernel& worst =
        *std::ranges::find(trace.builds.debug_kernels, kernels.worst().name, &DebugKernel::name);
    findings.push_back(
        {.id = "debug-build",
         .certainty = Certainty::kProved,
         .title = text::format("kernels run for {} with optimisation turned off", text::duration(debug_s)),
         .evidence = {text::format("`{}` is built here with the options `{}`", worst.name,
                                   text::trim(worst.options)),
                      "the saving is an estimate, for optimised code that runs twice as fast"},
         .fix = fix_in_dialect("debug-build", recording.run, trace),
         .where = worst.built_at,
         .seconds = debug_s * kOptimiserGain});
  }
  return findings;
}

}  // namespace gpuwhy::rules
