#include "record/program/floor_history.h"

#include <algorithm>

namespace gpuwhy::record {
namespace {

constexpr size_t kMostStretches = 32;
constexpr size_t kLeastStretches = 8;
constexpr uint64_t kLeastSteps = 3;

}  // namespace

void FloorHistory::Stretch::join(const Stretch& later) {
  floor = {.count = std::min(floor.count, later.floor.count),
           .bytes = std::min(floor.bytes, later.floor.bytes)};
  steps += later.steps;
}

void FloorHistory::add(uint64_t time_ns, Holding held, bool follows_launch) {
  const Stretch call{.floor = held, .start_ns = time_ns, .steps = follows_launch ? 1U : 0U};
  last_ns_ = time_ns;
  if (calls_++ % calls_per_stretch_ != 0) {
    stretches_.back().join(call);
    return;
  }
  if (stretches_.size() == kMostStretches) {
    for (size_t i = 0; i < kMostStretches / 2; ++i) stretches_[i] = joined(2 * i, (2 * i) + 2);
    stretches_.resize(kMostStretches / 2);
    calls_per_stretch_ *= 2;
  }
  stretches_.push_back(call);
}

FloorHistory::Stretch FloorHistory::joined(size_t from, size_t until) const {
  Stretch all = stretches_[from];
  for (size_t i = from + 1; i < until; ++i) all.join(stretches_[i]);
  return all;
}

std::optional<FloorHistory::Rise> FloorHistory::rise() const {
  const size_t size = stretches_.size();
  if (size < kLeastStretches) return std::nullopt;
  const Stretch second = joined(size / 4, size / 2);
  const Stretch third = joined(size / 2, size * 3 / 4);
  const Stretch fourth = joined(size * 3 / 4, size);
  const Holding last = stretches_.back().floor;
  const bool rises = second.floor.count < third.floor.count && third.floor.count < fourth.floor.count &&
                     fourth.floor.count < last.count && third.floor.bytes <= last.bytes;
  if (!rises || third.steps + fourth.steps < kLeastSteps) return std::nullopt;
  return Rise{.by = {.count = last.count - third.floor.count, .bytes = last.bytes - third.floor.bytes},
              .from_ns = third.start_ns,
              .until_ns = last_ns_};
}

}  // namespace gpuwhy::record
