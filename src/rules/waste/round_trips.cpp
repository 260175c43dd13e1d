#include "rules/cost.h"
#include "rules/speed/culprits.h"
#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr uint64_t kLeastTrips = 3;

struct Leg {
  double count = 0;
  double seconds = 0;
};

struct Trips {
  Location where;
  const RoundTrip* seen = nullptr;
  double count = 0;
  double seconds = 0;
};

Leg copies_at(const Location& where, CopyDirection direction, const Trace& trace) {
  Leg leg;
  for (const CopyTotals& row : trace.timeline.copies) {
    if (row.where != where || row.direction != direction) continue;
    leg.count += row.count;
    leg.seconds += row.seconds + row.idle_s;
  }
  // A buffer that is made from the host's data is an upload too.
  for (const ObjectTotals& row : trace.objects) {
    if (leg.count == 0 && direction == CopyDirection::kUpload && row.where == where &&
        row.kind == ObjectKind::kDeviceMemory)
      leg = {.count = row.made, .seconds = row.seconds};
  }
  return leg;
}

// The hashed downloads stand for all of their line's.
Trips estimate(const RoundTrip& seen, const Trace& trace) {
  const Leg down = copies_at(seen.down, CopyDirection::kDownload, trace);
  const Leg up = copies_at(seen.up, CopyDirection::kUpload, trace);
  const double share = static_cast<double>(seen.returned) / static_cast<double>(seen.checked);
  const double count = std::min(down.count * share, up.count);
  return {.where = seen.up,
          .seen = &seen,
          .count = count,
          .seconds = count == 0 ? 0 : count * ((down.seconds / down.count) + (up.seconds / up.count))};
}

}  // namespace

Findings round_trips(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    std::vector<Trips> rows;
    for (const RoundTrip& seen : trace.contents.round_trips) {
      if (seen.returned >= kLeastTrips && seen.checked >= seen.returned)
        rows.push_back(estimate(seen, trace));
    }
    Culprits<Trips> lines;
    for (const Trips& row : rows) lines.add(row, row.seconds);
    if (!worth_flagging(lines.seconds(), trace.timeline.span_s())) continue;

    const RoundTrip& worst = *lines.worst().seen;
    Finding finding{.id = "round-trips",
                    .title = text::format("{} come down from the {} and go straight back, {} times",
                                          text::bytes(static_cast<double>(worst.bytes)), device_word(trace),
                                          estimated_count(lines.worst().count, trace.timeline)),
                    .evidence = {text::format(
                        "this line uploads the very bytes that {} downloaded, in {} of the {} "
                        "downloads that were compared",
                        worst.down == worst.up ? "it" : describe(worst.down), worst.returned, worst.checked)},
                    .fix = fix_in_dialect("round-trips", recording.run, trace),
                    .where = worst.up,
                    .seconds = lines.seconds()};
    lines.name_the_rest(finding);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
