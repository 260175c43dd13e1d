// Sums over a stretch of the timeline, still keyed by ids. Times are seconds.
#pragma once

#include <array>
#include <compare>
#include <map>
#include <unordered_map>

#include "model/timeline.h"
#include "record/host_sample.h"
#include "wire/record.h"

namespace gpuwhy::record {

constexpr double to_seconds(uint64_t duration_ns) { return static_cast<double>(duration_ns) * 1e-9; }

struct KernelSums {
  wire::StringId first_site = 0;
  uint32_t device = 0;
  double count = 0;
  double seconds = 0;
  double block_seconds = 0;
  double thread_seconds = 0;
  double alone_s = 0;
};

struct WaitSums {
  WaitTotals totals;
  // More to recover, from long gaps: but only if the host computed in them, rather than slept.
  double recoverable_if_awake_s = 0;
  // What the waits' own calls cost a loop whose launches can't keep up anyway.
  double call_share_s = 0;
  // Where the program slept while a helper thread fetched a result for it.
  std::map<PlaceId, double> asleep_s;
};

struct CopyKey {
  wire::StringId site = 0;
  wire::Direction direction{};
  bool pageable = false;
  bool large = false;

  auto operator<=>(const CopyKey&) const = default;
};

// What samples of the host found, each weighted by the time that it stands for.
struct SampleSums {
  std::map<PlaceId, double> computing_s;
  double sleeping_s = 0;
  double total_s = 0;  // imports and compilers too

  void add(const SampleSums& other, double weight);
};

struct GapSums {
  GapTotals totals;
  SampleSums samples;
};

struct Tally {
  double observed_s = 0;  // as long as this stretch would have been without us
  double kernel_s = 0;
  double busy_s = 0;
  std::unordered_map<wire::StringId, KernelSums> kernels;  // by name
  std::unordered_map<wire::StringId, WaitSums> waits;      // the rest by site
  std::unordered_map<wire::StringId, LaunchTotals> launches;
  std::unordered_map<wire::StringId, GapSums> gaps;
  std::map<CopyKey, CopyTotals> copies;

  void add(const Tally& other, double weight);
};

void add_totals(WaitTotals& sum, const WaitTotals& more, double weight = 1);
void add_totals(LaunchTotals& sum, const LaunchTotals& more, double weight = 1);
void add_totals(CopyTotals& sum, const CopyTotals& more, double weight = 1);
void add_totals(GapTotals& sum, const GapTotals& more, double weight = 1);
void add_totals(HostWork& sum, const HostWork& more);

}  // namespace gpuwhy::record
