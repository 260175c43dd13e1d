#include "rules/cost.h"
#include "rules/repetition.h"
#include "rules/speed/culprits.h"
#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {

Findings repeated_compilation(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    if (!rebuilding_matters(trace)) continue;
    Culprits<Rebuilds> lines;
    for (const Rebuilds& row : trace.builds.rebuilds) lines.add(row, needless_builds(row, trace).seconds);

    const Rebuilds& worst = lines.worst();
    const BuildCost needless = needless_builds(worst, trace);
    const auto count = static_cast<double>(needless.count);
    const bool same = 2 * worst.same.count >= needless.count;
    Finding finding{
        .id = "repeated-compilation",
        .certainty = same ? Certainty::kProved : Certainty::kLikely,
        .title = text::format("the same source is compiled {} more times{}", text::count(count),
                              same ? "" : ", with only its numbers changed"),
        .evidence = {text::format("each build here takes {}, and they go on after kernels have begun to run",
                                  text::duration(needless.seconds / count))},
        .fix = fix_in_dialect("repeated-compilation", recording.run, trace),
        .where = worst.where,
        .seconds = lines.seconds()};
    lines.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
