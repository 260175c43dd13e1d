#include "agent/common/window_schedule.h"

#include <algorithm>

namespace gpuwhy::agent {
namespace {

constexpr double kCostShare = 0.005;
constexpr uint64_t kStartBudgetNs = 30'000'000;
// A burst after a quiet spell falls in a long window, which must not trace all of it.
constexpr uint64_t kMostWindowCostNs = 4'000'000;
constexpr uint64_t kCheckNs = 10'000'000;
constexpr double kCostPerWindowNs = 2e6;
constexpr double kShortestWindowNs = 3e6;
constexpr double kLongestWindowNs = 200e6;
constexpr double kLongestPauseNs = 1e9;
// The weight that earlier windows keep each time one ends.
constexpr double kMemory = 0.85;

}  // namespace

WindowSchedule::WindowSchedule(uint64_t start_ns, bool full)
    : full_(full),
      window_start_ns_(start_ns),
      next_ns_(start_ns + kCheckNs),
      jitter_(static_cast<uint32_t>(start_ns)) {}

bool WindowSchedule::advance(uint64_t now_ns, uint64_t cost_ns) {
  if (now_ns < next_ns_) return tracing_;
  if (!tracing_) {
    begin_window(now_ns, cost_ns);
  } else if (full_ || cost_ns < kStartBudgetNs) {
    window_start_ns_ = now_ns;
    cost_before_window_ns_ = cost_ns;
  } else if (now_ns >= window_end_ns_ || cost_ns - cost_before_window_ns_ >= kMostWindowCostNs) {
    end_window(now_ns, cost_ns);
  }
  if (tracing_)
    next_ns_ = window_end_ns_ > now_ns ? std::min(window_end_ns_, now_ns + kCheckNs) : now_ns + kCheckNs;
  return tracing_;
}

void WindowSchedule::begin_window(uint64_t now_ns, uint64_t cost_ns) {
  tracing_ = true;
  window_start_ns_ = now_ns;
  window_end_ns_ = now_ns + window_length_ns();
  cost_before_window_ns_ = cost_ns;
}

void WindowSchedule::end_window(uint64_t now_ns, uint64_t cost_ns) {
  const auto window_ns = static_cast<double>(now_ns - window_start_ns_);
  recent_cost_ns_ = (recent_cost_ns_ * kMemory) + static_cast<double>(cost_ns - cost_before_window_ns_);
  recent_ns_ = (recent_ns_ * kMemory) + window_ns;
  const double cost_share = recent_cost_ns_ / recent_ns_;
  // A pause shorter than its window saves too little to be worth an estimate.
  if (cost_share < 2 * kCostShare) {
    begin_window(now_ns, cost_ns);
    return;
  }
  const double pause_ns =
      std::min(static_cast<double>(window_length_ns()) * ((cost_share / kCostShare) - 1), kLongestPauseNs);
  tracing_ = false;
  next_ns_ = now_ns + static_cast<uint64_t>(pause_ns * std::uniform_real_distribution(0.5, 1.5)(jitter_));
}

uint64_t WindowSchedule::window_length_ns() const {
  const double length_ns = kCostPerWindowNs * recent_ns_ / std::max(recent_cost_ns_, 1.0);
  return static_cast<uint64_t>(std::clamp(length_ns, kShortestWindowNs, kLongestWindowNs));
}

}  // namespace gpuwhy::agent
