#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/speed/speed_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr double kLeastLaunches = 1000;
constexpr double kLongestTinyKernelS = 50e-6;
// Every eager program has some short kernels, and the fix is a rewrite. It must be worth it.
constexpr double kLeastShareOfSpan = 0.25;

}  // namespace

Findings tiny_kernels(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    const Timeline& timeline = trace.timeline;
    Culprits<LaunchTotals> launches;
    for (const LaunchTotals& row : timeline.launches) {
      if (row.starved_kernel_s <= kLongestTinyKernelS * row.starved_count) launches.add(row, row.idle_s);
    }
    const double count = launches.sum(&LaunchTotals::starved_count);
    if (count < kLeastLaunches || !worth_flagging_in_loop(launches.seconds(), timeline, kLeastShareOfSpan))
      continue;

    const std::string_view device = device_word(trace);
    Finding finding{
        .id = "tiny-kernels",
        .title = text::format("{} kernels are over before the CPU can launch the next",
                              estimated_count(count, timeline)),
        .evidence = {text::format("each runs for {} on average, and the {} then idles for {} until the next",
                                  text::duration(launches.sum(&LaunchTotals::starved_kernel_s) / count),
                                  device, text::duration(launches.seconds() / count))},
        .fix = fix_in_dialect("tiny-kernels", recording.run, trace),
        .where = launches.worst().where,
        .seconds = launches.seconds()};
    launches.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
