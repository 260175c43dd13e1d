// Decides when frequent calls are traced. The start is traced in full. After that, tracing stays on while it
// is cheap, and otherwise runs in short windows at jittered intervals, so that it costs a fixed share of the
// run.
//
// The pause follows the long-run rate of calls rather than the last window's. Pausing right after each busy
// window would always miss the rest of a burst, and bias every total downwards.
#pragma once

#include <cstdint>
#include <random>

namespace gpuwhy::agent {

class WindowSchedule {
 public:
  // With `full`, tracing never pauses.
  WindowSchedule(uint64_t start_ns, bool full);

  // Whether to trace from now on. `cost_ns` is what tracing has cost since the start.
  bool advance(uint64_t now_ns, uint64_t cost_ns);
  // When advance() should next be called.
  [[nodiscard]] uint64_t next_ns() const { return next_ns_; }

 private:
  void begin_window(uint64_t now_ns, uint64_t cost_ns);
  void end_window(uint64_t now_ns, uint64_t cost_ns);
  [[nodiscard]] uint64_t window_length_ns() const;

  bool full_;
  bool tracing_ = true;
  uint64_t window_start_ns_;
  uint64_t window_end_ns_ = 0;
  uint64_t next_ns_;
  uint64_t cost_before_window_ns_ = 0;
  double recent_cost_ns_ = 0;
  double recent_ns_ = 0;
  std::minstd_rand jitter_;
};

}  // namespace gpuwhy::agent
