// Tells the long gaps of a loop from those of a warm-up. While kernels still run for the first time,
// libraries choose algorithms and load code between them. So gaps count only once several follow with no new
// kernel.
#pragma once

#include <vector>

#include "record/timeline/tally.h"

namespace gpuwhy::record {

class LongGaps {
 public:
  void add(wire::StringId site, double seconds, const SampleSums& samples, Tally& tally) {
    held_.push_back(
        {site, {.totals = {.count = 1, .seconds = seconds, .longest_s = seconds}, .samples = samples}});
    if (++in_a_row_ >= kLeastInARow) count_held(tally);
  }

  // A kernel ran for the first time. Returns the seconds that turn out to be warm-up.
  double restart() {
    double seconds = 0;
    for (const Gap& gap : held_) seconds += gap.sums.totals.seconds;
    held_.clear();
    in_a_row_ = 0;
    return seconds;
  }

  void count_held(Tally& tally) {
    for (const Gap& gap : held_) {
      GapSums& sums = tally.gaps[gap.site];
      add_totals(sums.totals, gap.sums.totals);
      sums.samples.add(gap.sums.samples, 1);
    }
    held_.clear();
  }

 private:
  static constexpr uint64_t kLeastInARow = 5;

  struct Gap {
    wire::StringId site;
    GapSums sums;
  };

  std::vector<Gap> held_;
  uint64_t in_a_row_ = 0;
};

}  // namespace gpuwhy::record
