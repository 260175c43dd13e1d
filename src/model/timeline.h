// Where one process's time on a device went, and why the device stood idle.
//
// Counts are real numbers because a sampled run scales what its windows saw to the whole. Every idle second
// is charged at most once: to a wait, a launch, a copy or the host's work.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/location.h"

namespace gpuwhy {

struct KernelTotals {
  std::string name;
  Location where;  // the line that launched it first
  double count = 0;
  double seconds = 0;
  double blocks = 0;   // in a launch, as a mean weighted by time
  double threads = 0;  // likewise, in all blocks together
  double alone_s = 0;  // the part of `seconds` when no other work ran
  uint32_t device = 0;
};

struct WaitTotals {
  Location where;
  double count = 0;
  double blocked_s = 0;
  double bytes_read = 0;
  // Of the waits that ended a short stretch of work and let the device run dry:
  double dry_count = 0;
  double idle_s = 0;
  double recoverable_s = 0;
};

struct LaunchTotals {
  Location where;
  double count = 0;
  double seconds = 0;
  // Of the short kernels that found the queue empty, with no wait to blame for it:
  double starved_count = 0;
  double starved_kernel_s = 0;
  double idle_s = 0;
};

enum class CopyDirection : uint8_t { kUpload, kDownload, kOnDevice, kOnHost };

struct CopyTotals {
  Location where;
  CopyDirection direction = CopyDirection::kUpload;
  bool pageable = false;
  bool large = false;  // large enough for the link's rate to matter more than its latency
  double count = 0;
  double bytes = 0;
  double seconds = 0;
  double idle_s = 0;  // short gaps before these copies, with no wait to blame for them
  // Of the copies that a loop repeats, unlike a model's one-off load:
  double repeated_count = 0;
  double repeated_bytes = 0;
  double repeated_exposed_s = 0;  // their time that no kernel overlapped
};

// Long gaps, by the line whose call ended them.
struct GapTotals {
  Location where;
  double count = 0;
  double seconds = 0;
  double longest_s = 0;
};

// Time in long gaps when the launching thread was computing, by the line that it was on.
struct HostWork {
  Location where;
  double seconds = 0;
};

struct Timeline {
  // Seconds since the run began. Both are zero when no work reached the device.
  double first_work_s = 0;
  double last_work_s = 0;
  double traced_s = 0;          // of the time between them
  bool ended_in_pause = false;  // so the last work may have been later than is known

  // These count an instant once, in this order.
  double kernel_s = 0;
  double copy_s = 0;
  double compile_s = 0;  // between the first work and the last
  double early_compile_s = 0;
  double late_compile_s = 0;

  double warm_up_s = 0;  // gaps while new kinds of work kept appearing, compiling included

  double gap_sleep_s = 0;      // time in long gaps when the launching thread slept
  double gap_preempted_s = 0;  // and when it was ready to run, but had no core

  std::vector<KernelTotals> kernels;
  std::vector<WaitTotals> waits;
  std::vector<LaunchTotals> launches;
  std::vector<CopyTotals> copies;
  std::vector<GapTotals> gaps;
  std::vector<HostWork> host_work;

  [[nodiscard]] double span_s() const { return last_work_s - first_work_s; }
  [[nodiscard]] bool has_work() const { return last_work_s > 0; }
  [[nodiscard]] bool sampled() const { return traced_s < 0.98 * span_s(); }
};

}  // namespace gpuwhy
