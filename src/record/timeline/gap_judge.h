#pragma once

#include <algorithm>
#include <cstdint>
#include <set>

#include "record/timeline/long_gaps.h"
#include "record/timeline/novelty.h"
#include "record/timeline/step.h"
#include "record/timeline/wait_ledger.h"
#include "record/timeline/window_estimate.h"
#include "record/timeline/work_tally.h"

namespace gpuwhy::record {

// Walks the steps in order of time, and gives each gap in the device's work to at most one cause. In turn:
// our own tracing, compiling and set-up calls, a wait, and then launches if it is short or the host if long.
class GapJudge {
 public:
  void operator()(const Work& work);
  void operator()(const HostCall& call);
  void operator()(const WindowEdge& edge);
  void operator()(const HostSample& sample);

  struct Result {
    Tally whole;
    uint64_t first_work_ns = 0;
    uint64_t last_work_ns = 0;
    double paused_s = 0;
    bool ended_in_pause = false;
    double warm_up_s = 0;
    double preempted_s = 0;
    double early_compile_s = 0;
    double compile_s = 0;
    double late_compile_s = 0;
    std::set<uint32_t> devices;
  };
  // Nothing may be added afterwards.
  Result finish(uint64_t last_use_ns);

 private:
  // What the host has done since the device fell idle.
  struct Idle {
    uint64_t in_calls_ns = 0;
    SampleSums samples;
  };

  [[nodiscard]] uint64_t idle_from_ns() const { return std::max(work_.busy_until_ns(), observed_from_ns_); }
  void skip_untraced_work(const Work& work);
  void note_blocking(const HostCall& wait);
  void settle_unnamed_work();
  void skip_blocked_time(uint64_t until_ns);
  void judge_gap(const Work& work, bool is_first);
  void forgive_loading();
  void end_window(uint64_t next_start_ns, uint64_t last_use_ns);

  Result result_;
  Novelty novelty_;
  WorkTally work_;
  WaitLedger waits_;
  LongGaps long_gaps_;
  WindowEstimate estimate_;
  Tally window_;
  Idle idle_;
  uint64_t calls_until_ns_ = 0;
  uint64_t waited_until_ns_ = 0;
  uint64_t blocked_until_ns_ = 0;  // by a wait long enough to show that the device was busy
  uint64_t untraced_until_ns_ = 0;
  // A long wait that no traced work has explained so far.
  uint64_t unnamed_from_ns_ = 0;
  uint64_t unnamed_until_ns_ = 0;
  double preempted_since_work_s_ = 0;
  wire::StringId last_site_ = 0;

  uint64_t observed_from_ns_ = 0;
  uint64_t closed_at_ns_ = 0;  // zero inside a window
  uint64_t opened_at_ns_ = 0;  // zero once the window's own work has begun
  uint64_t backlog_ns_ = 0;    // how far the device was behind the host when the last window closed
  bool was_behind_ = false;    // the latest work had to queue
};

}  // namespace gpuwhy::record
