#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr double kLeastCopies = 1000;
constexpr double kMostTinyBytes = 16 << 10;
// With fewer than this for each kernel they are a step's few scalars, which one copy could not replace.
constexpr double kLeastCopiesPerLaunch = 8;
constexpr double kLeastShareOfSpan = 0.10;

}  // namespace

Findings tiny_transfers(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    const Timeline& timeline = trace.timeline;
    double launches = 0;
    for (const LaunchTotals& row : timeline.launches) launches += row.count;
    Culprits<CopyTotals> copies;
    for (const CopyTotals& row : timeline.copies) {
      // An unmap of what was only read carries nothing.
      if (crosses_the_link(row) && row.count >= std::max(kLeastCopies, kLeastCopiesPerLaunch * launches) &&
          row.bytes <= kMostTinyBytes * row.count && row.bytes > 0)
        copies.add(row, row.seconds + row.idle_s);
    }
    if (!worth_flagging_in_loop(copies.seconds(), timeline, kLeastShareOfSpan)) continue;

    const CopyTotals& worst = copies.worst();
    Finding finding{
        .id = "tiny-transfers",
        .title = text::format("data goes {} the {} in {} copies of {} each",
                              worst.direction == CopyDirection::kUpload ? "to" : "from", device_word(trace),
                              estimated_count(worst.count, timeline), text::bytes(worst.bytes / worst.count)),
        .evidence = {text::format("each costs {}, however little it carries: {} in all move at {}/s",
                                  text::duration(copies.worst_seconds() / worst.count),
                                  text::bytes(worst.bytes),
                                  text::bytes(worst.bytes / copies.worst_seconds()))},
        .fix = fix_in_dialect("tiny-transfers", recording.run, trace),
        .where = worst.where,
        .seconds = copies.seconds()};
    copies.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
