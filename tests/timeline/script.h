// Plays a program on a pretend device, and folds the records that an agent would write.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

#include "record/timeline/timeline_folder.h"

namespace gpuwhy::record {

constexpr uint64_t kUs = 1000;
constexpr uint64_t kMs = 1000 * kUs;

// Sites and places are line numbers.
class LineNames final : public Names {
 public:
  [[nodiscard]] std::string text(wire::StringId id) const override { return "kernel" + std::to_string(id); }
  [[nodiscard]] Location location(wire::StringId site) const override {
    return {.file = "a.py", .line = static_cast<int>(site)};
  }
};

class Script {
 public:
  Script() { open_window(); }

  void launch(uint32_t line, uint64_t kernel_ns, uint32_t name = 1, uint16_t flags = 0) {
    submit({.kind = wire::Kind::kLaunchCall, .thread = 1, .site = line},
           {.kind = wire::Kind::kKernel, .flags = flags, .name = name}, kernel_ns);
  }

  void upload(uint32_t line, uint64_t address, uint64_t bytes) {
    submit({.kind = wire::Kind::kCopyCall, .thread = 1, .site = line, .value = address},
           {.kind = wire::Kind::kCopy, .size = bytes}, kUs + (bytes / 10));
  }

  void wait(uint32_t line) {
    const uint64_t start_ns = now_ns_;
    last_use_ns_ = now_ns_ = std::max(now_ns_, busy_until_ns_) + kLatencyNs;
    if (tracing_ || now_ns_ - start_ns >= kMs)
      folder_.add(wire::Record{
          .kind = wire::Kind::kWaitCall, .thread = 1, .start_ns = start_ns, .end_ns = now_ns_, .site = line});
  }

  void compile(uint32_t line, uint64_t duration_ns) {
    folder_.add(wire::Record{.kind = wire::Kind::kCompile,
                             .thread = 1,
                             .start_ns = now_ns_,
                             .end_ns = now_ns_ + duration_ns,
                             .site = line});
    now_ns_ += duration_ns;
  }

  // As JAX reads a value.
  void fetch_on_helper_thread(uint32_t line) {
    spend(std::max(now_ns_, busy_until_ns_) - now_ns_ + (150 * kUs), HostActivity::kSleeping, line);
    submit({.kind = wire::Kind::kCopyCall, .thread = 2},
           {.kind = wire::Kind::kCopy, .detail = static_cast<uint8_t>(wire::Direction::kDownload), .size = 4},
           kUs);
    spend(200 * kUs, HostActivity::kSleeping, line);
  }

  void spend(uint64_t duration_ns, HostActivity activity, uint32_t line, uint64_t preempted_ns = 0) {
    folder_.add(HostSample{.activity = activity,
                           .place = line,
                           .time_ns = now_ns_ + (duration_ns / 2),
                           .span_ns = duration_ns,
                           .preempted_ns = preempted_ns});
    now_ns_ += duration_ns;
  }
  void compute(uint32_t line, uint64_t duration_ns) { spend(duration_ns, HostActivity::kComputing, line); }

  void open_window() {
    tracing_ = true;
    folder_.add(wire::Record{.kind = wire::Kind::kWindowOpen, .start_ns = now_ns_++, .value = last_use_ns_});
  }
  void close_window() {
    tracing_ = false;
    folder_.add(wire::Record{.kind = wire::Kind::kWindowClose, .start_ns = ++now_ns_});
  }
  // The window opens while the host is blocked.
  void wait_into_window(uint32_t line) {
    folder_.add(
        wire::Record{.kind = wire::Kind::kWindowOpen, .start_ns = now_ns_ + kMs, .value = last_use_ns_});
    tracing_ = true;
    wait(line);
  }

  [[nodiscard]] Timeline timeline() {
    report_work(busy_until_ns_);
    const LineNames names;
    return folder_.summarise(0, last_use_ns_, names, [&](PlaceId place) { return names.location(place); })
        .timeline;
  }
  [[nodiscard]] double true_busy_s() const { return to_seconds(busy_ns_); }

 private:
  static constexpr uint64_t kCallNs = 5 * kUs;
  static constexpr uint64_t kLatencyNs = 3 * kUs;

  void submit(wire::Record call, wire::Record work, uint64_t duration_ns) {
    call.correlation = work.correlation = ++correlation_;
    call.start_ns = now_ns_;
    call.end_ns = now_ns_ += kCallNs;
    work.start_ns = std::max(busy_until_ns_ + kUs, now_ns_ + kLatencyNs);
    work.end_ns = busy_until_ns_ = work.start_ns + duration_ns;
    busy_ns_ += duration_ns;
    if (!tracing_) return;
    folder_.add(call);
    running_.push_back(work);
    report_work(now_ns_);
  }

  void report_work(uint64_t until_ns) {
    for (; !running_.empty() && running_.front().end_ns <= until_ns; running_.pop_front())
      folder_.add(running_.front());
  }

  TimelineFolder folder_;
  std::deque<wire::Record> running_;
  uint64_t now_ns_ = kMs;
  uint64_t busy_until_ns_ = 0;
  uint64_t busy_ns_ = 0;
  uint64_t last_use_ns_ = 0;
  uint32_t correlation_ = 0;
  bool tracing_ = false;
};

template <typename Row>
double total(const std::vector<Row>& rows, double Row::* field) {
  double sum = 0;
  for (const Row& row : rows) sum += row.*field;
  return sum;
}

}  // namespace gpuwhy::record
