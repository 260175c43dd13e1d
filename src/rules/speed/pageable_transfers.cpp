#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/speed/speed_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr double kLeastRepeats = 5;
// Pinning must promise at least this much, since the link's rate is only an estimate.
constexpr double kLeastSpeedUp = 1.5;
// A PCIe 3.0 x16 link, the slowest that is common.
constexpr double kAssumedBytesPerS = 12e9;
constexpr double kLeastMeasuredBytes = 64e6;

struct PinnedRate {
  double bytes_per_s;
  std::string_view basis;
};

bool is_large_transfer(const CopyTotals& row) { return row.large && crosses_the_link(row); }

PinnedRate pinned_rate(const Timeline& timeline, const Facts& machine) {
  double bytes = 0;
  double seconds = 0;
  for (const CopyTotals& row : timeline.copies) {
    if (!is_large_transfer(row) || row.pageable) continue;
    bytes += row.bytes;
    seconds += row.seconds;
  }
  if (bytes >= kLeastMeasuredBytes && seconds > 0)
    return {bytes / seconds, "this program's pinned copies reach"};
  if (machine.link_bytes_per_s > 0)
    return {machine.link_bytes_per_s, "pinned memory on this card's link reaches about"};
  return {kAssumedBytesPerS, "pinned memory usually reaches at least"};
}

}  // namespace

Findings pageable_transfers(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    const Timeline& timeline = trace.timeline;
    const PinnedRate pinned = pinned_rate(timeline, recording.machine);
    Culprits<CopyTotals> copies;
    for (const CopyTotals& row : timeline.copies) {
      // Loading a model touches each place on the device once. A loop comes back to the same places.
      const bool repeats = row.repeated_count >= kLeastRepeats && row.repeated_bytes >= row.bytes / 2;
      if (!is_large_transfer(row) || !row.pageable || !repeats || row.seconds <= 0) continue;
      const double speed_up = pinned.bytes_per_s * row.seconds / row.bytes;
      if (speed_up >= kLeastSpeedUp) copies.add(row, row.repeated_exposed_s * (1 - (1 / speed_up)));
    }
    if (!worth_flagging(copies.seconds(), timeline.span_s())) continue;

    const CopyTotals& worst = copies.worst();
    Finding finding{.id = "pageable-transfers",
                    .title = text::format("{} are copied slowly, through memory that is not pinned",
                                          text::bytes(copies.sum(&CopyTotals::bytes))),
                    .evidence = {text::format(
                        "{} {} of {} each ran at {}/s; {} {}/s", estimated_count(worst.count, timeline),
                        worst.direction == CopyDirection::kUpload ? "uploads" : "downloads",
                        text::bytes(worst.bytes / worst.count), text::bytes(worst.bytes / worst.seconds),
                        pinned.basis, text::bytes(pinned.bytes_per_s))},
                    .fix = fix_in_dialect("pageable-transfers", recording.run, trace),
                    .where = worst.where,
                    .seconds = copies.seconds()};
    copies.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
