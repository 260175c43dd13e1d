#pragma once

#include <cstdint>
#include <unordered_set>

#include "record/timeline/step.h"
#include "record/timeline/tally.h"

namespace gpuwhy::record {

CopyKey copy_key(const Work& work);

// Adds up the device's busy time, from work in the order that it started. Overlapping work counts once.
class WorkTally {
 public:
  // Whether this is the first run of its kernel, or the first copy of its line to that place on the device.
  // What comes before such work is warm-up or loading, which no later step repeats.
  bool first_of_its_kind(const Work& work);
  void add(const Work& work, bool is_first, Tally& tally);

  [[nodiscard]] uint64_t busy_until_ns() const { return busy_until_ns_; }

 private:
  static void add_alone(const Work& work, bool is_first, double seconds, Tally& tally);

  std::unordered_set<wire::StringId> kernels_seen_;
  std::unordered_set<uint64_t> copies_seen_;
  uint64_t busy_until_ns_ = 0;
  uint64_t kernel_until_ns_ = 0;
  uint64_t shared_until_ns_ = 0;
  // The work that ends last, which later work may yet overlap.
  Work longest_;
  bool longest_is_first_ = false;
};

}  // namespace gpuwhy::record
