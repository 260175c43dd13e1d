#pragma once

#include <cstdint>

#include "record/timeline/step.h"
#include "record/timeline/tally.h"

namespace gpuwhy::record {

CopyKey copy_key(const Work& work);

// Adds up the device's busy time, from work in the order that it started. Overlapping work counts once.
class WorkTally {
 public:
  void add(const Work& work, bool is_first, Tally& tally);

  [[nodiscard]] uint64_t busy_until_ns() const { return busy_until_ns_; }

 private:
  static void add_alone(const Work& work, bool is_first, double seconds, Tally& tally);

  uint64_t busy_until_ns_ = 0;
  uint64_t kernel_until_ns_ = 0;
  uint64_t shared_until_ns_ = 0;
  // The work that ends last, which later work may yet overlap.
  Work longest_;
  bool longest_is_first_ = false;
};

}  // namespace gpuwhy::record
