#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/speed/speed_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr double kLeastWaits = 50;
// Loops that check for convergence must wait. Under this share, the rewrite is not worth asking for.
constexpr double kLeastShareOfSpan = 0.10;

}  // namespace

Findings sync_in_loop(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    const Timeline& timeline = trace.timeline;
    Culprits<WaitTotals> waits;
    for (const WaitTotals& row : timeline.waits) {
      if (row.dry_count >= kLeastWaits) waits.add(row, row.recoverable_s);
    }
    if (!worth_flagging_in_loop(waits.seconds(), timeline, kLeastShareOfSpan)) continue;

    const WaitTotals& worst = waits.worst();
    const std::string_view device = device_word(trace);
    const bool reads = worst.bytes_read >= worst.count && worst.count > 0;
    Finding finding{
        .id = "sync-in-loop",
        .title = text::format("the {} runs dry {} times, after the CPU waits for {}", device,
                              estimated_count(waits.sum(&WaitTotals::dry_count), timeline),
                              reads ? "a value" : "it"),
        .evidence = {text::format(
            "each wait here {}blocks for {}, then the {} idles for {}",
            reads ? text::format("reads {} back and ", text::bytes(worst.bytes_read / worst.count)) : "",
            text::duration(worst.blocked_s / std::max(worst.count, 1.0)), device,
            text::duration(worst.idle_s / worst.dry_count))},
        .fix = fix_in_dialect("sync-in-loop", recording.run, trace),
        .where = worst.where,
        .seconds = waits.seconds()};
    waits.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
