#include "record/timeline/window_estimate.h"

#include <algorithm>

namespace gpuwhy::record {
namespace {

void add_standing_for(Tally& whole, const Tally& window, double unobserved_s) {
  if (window.observed_s > 0) whole.add(window, 1 + (unobserved_s / window.observed_s));
}

}  // namespace

void WindowEstimate::add_window(Tally window, uint64_t end_ns, uint64_t next_start_ns, uint64_t last_use_ns) {
  next_start_ns = std::max(next_start_ns, end_ns);
  // The device spent all of this window on earlier work, so the next one stands for its pause too.
  if (window.observed_s <= 0) {
    owed_s_ += unknown_s(end_ns, next_start_ns);
    return;
  }
  const double half_pause_s = unknown_s(end_ns, next_start_ns) / 2;
  paused_s_ += owed_s_;
  if (window.busy_s > 0) {
    add_standing_for(whole_, last_busy_.window, last_busy_.before_s + last_busy_.half_pause_s);
    std::erase_if(unnamed_, [end_ns](const Span& span) { return span.end_ns <= end_ns; });
    last_busy_ = {.window = std::move(window),
                  .before_s = owed_s_,
                  .half_pause_s = half_pause_s,
                  .paused_until_s = paused_s_,
                  .end_ns = end_ns,
                  .used_until_ns = last_use_ns > end_ns ? std::min(last_use_ns, next_start_ns) : 0};
  } else {
    add_standing_for(whole_, window, owed_s_ + half_pause_s);
  }
  paused_s_ += half_pause_s;
  owed_s_ = half_pause_s;
}

void WindowEstimate::add_unnamed_work(uint64_t start_ns, uint64_t end_ns) {
  constexpr size_t kMostSpans = 1024;
  if (unnamed_.size() == kMostSpans) unnamed_.erase(unnamed_.begin());
  unnamed_.push_back({start_ns, end_ns});
  unnamed_s_ += to_seconds(end_ns - start_ns);
  unnamed_until_ns_ = end_ns;
}

double WindowEstimate::unknown_s(uint64_t from_ns, uint64_t until_ns) const {
  uint64_t length_ns = until_ns - from_ns;
  for (const Span& span : unnamed_)
    length_ns -= std::clamp(span.end_ns, from_ns, until_ns) - std::clamp(span.start_ns, from_ns, until_ns);
  return to_seconds(length_ns);
}

WindowEstimate::Result WindowEstimate::result(uint64_t busy_until_ns) const {
  const uint64_t last_work_ns = std::max({busy_until_ns, unnamed_until_ns_, last_busy_.used_until_ns});
  const double used_pause_s = unknown_s(last_busy_.end_ns, std::max(last_work_ns, last_busy_.end_ns));
  Result result{.whole = whole_,
                .paused_s = last_busy_.paused_until_s + used_pause_s + unnamed_s_,
                .last_work_ns = last_work_ns};
  add_standing_for(result.whole, last_busy_.window, last_busy_.before_s + used_pause_s);
  result.whole.kernel_s += unnamed_s_;
  result.whole.busy_s += unnamed_s_;
  return result;
}

}  // namespace gpuwhy::record
