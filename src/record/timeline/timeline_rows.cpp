#include "record/timeline/timeline_rows.h"

#include <algorithm>

#include "record/demangle.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMostRows = 40;
// Many native stacks lead to one line, so more sites are resolved than rows are kept.
constexpr size_t kMostSites = 400;
// Fewer long gaps than this before one line are set-up, not a loop.
constexpr double kLeastRecurrences = 5;

template <typename Row, typename Weight>
void keep_heaviest(std::vector<Row>& rows, size_t most, Weight weight) {
  std::ranges::stable_sort(rows, std::greater{}, weight);
  if (rows.size() > most) rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(most), rows.end());
}

// Rows with their site's id, merged by the line that the sites turn out to be.
template <typename Row>
class RowsByLine {
 public:
  void add(uint32_t id, const Row& row) { rows_.emplace_back(id, row); }

  template <typename Resolve, typename Weight>
  std::vector<Row> merged(const Resolve& resolve, Weight weight) {
    std::ranges::sort(rows_, {}, &Entry::first);
    keep_heaviest(rows_, kMostSites, [&](const Entry& entry) { return std::invoke(weight, entry.second); });
    std::vector<Row> merged;
    for (auto& [id, row] : rows_) {
      row.where = resolve(id);
      const auto same = std::ranges::find_if(
          merged, [&row = row](const Row& other) { return belong_together(row, other); });
      if (same == merged.end()) {
        merged.push_back(row);
      } else {
        add_totals(*same, row);
      }
    }
    keep_heaviest(merged, kMostRows, weight);
    return merged;
  }

 private:
  using Entry = std::pair<uint32_t, Row>;

  static bool belong_together(const Row& one, const Row& other) {
    if constexpr (std::is_same_v<Row, CopyTotals>) {
      if (one.direction != other.direction || one.pageable != other.pageable || one.large != other.large)
        return false;
    }
    return one.where == other.where;
  }

  std::vector<Entry> rows_;
};

std::vector<KernelTotals> kernel_rows(const Tally& tally, const Names& names) {
  std::vector<std::pair<wire::StringId, KernelSums>> kernels(tally.kernels.begin(), tally.kernels.end());
  std::ranges::sort(kernels, {}, [](const auto& kernel) { return kernel.first; });
  keep_heaviest(kernels, kMostRows, [](const auto& kernel) { return kernel.second.seconds; });
  std::vector<KernelTotals> rows;
  for (const auto& [name, sums] : kernels) {
    const double per_second = sums.seconds > 0 ? 1 / sums.seconds : 0;
    rows.push_back({.name = demangle(names.text(name)),
                    .where = names.location(sums.first_site),
                    .count = sums.count,
                    .seconds = sums.seconds,
                    .blocks = sums.block_seconds * per_second,
                    .threads = sums.thread_seconds * per_second,
                    .alone_s = std::max(0.0, sums.alone_s),
                    .device = sums.device});
  }
  return rows;
}

// The share of the long gaps in which the host computed. Without samples, nothing is known to be recoverable.
double awake_share(const Tally& tally, double preempted_s) {
  double long_gaps_s = 0;
  for (const auto& [site, waits] : tally.waits) long_gaps_s += waits.recoverable_if_awake_s;
  double computing_s = 0;
  double total_s = 0;
  for (const auto& [site, gaps] : tally.gaps) {
    long_gaps_s += gaps.totals.seconds;
    total_s += gaps.samples.total_s;
    for (const auto& [place, seconds] : gaps.samples.computing_s) computing_s += seconds;
  }
  if (total_s <= 0 || long_gaps_s <= 0) return 0;
  return std::max(0.0, (computing_s / total_s) - (preempted_s / long_gaps_s));
}

// Shares each line's recurring gaps out as the samples in them fell. The longest gap is left out: it is
// often a one-off, such as the loading of a data set.
// Time that the thread spent waiting for a core only looks like computing.
void add_host_rows(const Tally& tally, double preempted_s, const Names& names,
                   const std::function<Location(PlaceId)>& places, Timeline& timeline) {
  RowsByLine<GapTotals> gaps;
  std::map<PlaceId, double> computing_s;
  for (const auto& [site, sums] : tally.gaps) {
    if (sums.totals.count < kLeastRecurrences) continue;
    gaps.add(site, sums.totals);
    if (sums.samples.total_s == 0) continue;
    const double scale = (sums.totals.seconds - sums.totals.longest_s) / sums.samples.total_s;
    timeline.gap_sleep_s += sums.samples.sleeping_s * scale;
    for (const auto& [place, seconds] : sums.samples.computing_s) computing_s[place] += seconds * scale;
  }
  double ready_s = 0;
  for (const auto& [place, seconds] : computing_s) ready_s += seconds;
  timeline.gap_preempted_s = std::min(preempted_s, ready_s);
  RowsByLine<HostWork> work;
  for (const auto& [place, seconds] : computing_s) {
    if (ready_s > preempted_s) work.add(place, {.seconds = seconds * (1 - (preempted_s / ready_s))});
  }
  timeline.gaps = gaps.merged([&](wire::StringId site) { return names.location(site); }, &GapTotals::seconds);
  timeline.host_work = work.merged(places, &HostWork::seconds);
}

}  // namespace

Timeline timeline_rows(const Tally& tally, double preempted_s, const Names& names,
                       const std::function<Location(PlaceId)>& places) {
  const auto locate = [&](wire::StringId site) { return names.location(site); };
  Timeline timeline{.kernels = kernel_rows(tally, names)};

  RowsByLine<WaitTotals> waits;
  const double awake = awake_share(tally, preempted_s);
  for (const auto& [site, sums] : tally.waits) {
    WaitTotals row = sums.totals;
    row.recoverable_s =
        std::max(row.recoverable_s, sums.call_share_s) + (sums.recoverable_if_awake_s * awake);
    waits.add(site, row);
  }
  const auto locate_wait = [&](wire::StringId site) {
    const auto& asleep_s = tally.waits.at(site).asleep_s;
    if (asleep_s.empty()) return locate(site);
    return places(
        std::ranges::max_element(asleep_s, {}, [](const auto& place) { return place.second; })->first);
  };
  timeline.waits = waits.merged(
      locate_wait, [](const WaitTotals& row) { return std::pair(row.recoverable_s, row.blocked_s); });

  RowsByLine<LaunchTotals> launches;
  for (const auto& [site, row] : tally.launches) launches.add(site, row);
  timeline.launches =
      launches.merged(locate, [](const LaunchTotals& row) { return row.idle_s + row.seconds; });

  RowsByLine<CopyTotals> copies;
  for (auto [key, row] : tally.copies) {
    row.direction = static_cast<CopyDirection>(key.direction);
    row.pageable = key.pageable;
    row.large = key.large;
    copies.add(key.site, row);
  }
  timeline.copies = copies.merged(locate, [](const CopyTotals& row) { return row.idle_s + row.seconds; });

  add_host_rows(tally, preempted_s, names, places, timeline);
  return timeline;
}

}  // namespace gpuwhy::record
