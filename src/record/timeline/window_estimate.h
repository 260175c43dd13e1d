#pragma once

#include <cstdint>
#include <vector>

#include "record/timeline/tally.h"

namespace gpuwhy::record {

// Scales what the windows saw to the whole run. Each half of a pause is taken to be like the window beside
// it.
class WindowEstimate {
 public:
  // The pause after it lasted from `end_ns` to `next_start_ns`, by when the device was last used at
  // `last_use_ns`.
  void add_window(Tally window, uint64_t end_ns, uint64_t next_start_ns, uint64_t last_use_ns);
  // More of the pause before the next window: the device was still working through calls that were not
  // traced.
  void extend_pause(uint64_t duration_ns) { owed_s_ += to_seconds(duration_ns); }

  // A stretch in which the device is known to have been busy. No window stands for it.
  void add_unnamed_work(uint64_t start_ns, uint64_t end_ns);

  struct Result {
    Tally whole;
    double paused_s = 0;        // up to the last work
    uint64_t last_work_ns = 0;  // if it was not traced
  };
  // The device is known to have worked at least until `busy_until_ns`.
  [[nodiscard]] Result result(uint64_t busy_until_ns) const;

 private:
  // The length of a pause, less the unnamed work in it.
  [[nodiscard]] double unknown_s(uint64_t from_ns, uint64_t until_ns) const;

  struct Span {
    uint64_t start_ns;
    uint64_t end_ns;
  };
  std::vector<Span> unnamed_;  // since the last window with work
  double unnamed_s_ = 0;
  uint64_t unnamed_until_ns_ = 0;
  Tally whole_;
  double owed_s_ = 0;  // the part of the last pause that the next window stands for
  double paused_s_ = 0;

  // If no later window sees work, the work ended in the pause after this one, which alone stands for it.
  struct LastBusy {
    Tally window;
    double before_s = 0;
    double half_pause_s = 0;
    double paused_until_s = 0;
    uint64_t end_ns = 0;
    uint64_t used_until_ns = 0;
  } last_busy_;
};

}  // namespace gpuwhy::record
