// Decides how much of the device's idle time the program's waits are to blame for.
//
// Had the host not waited, it could have run ahead for as long as it was blocked, and no longer. So a wait
// is charged the idle time that follows it, up to the time that it blocked: a wait on a long kernel costs
// little if the device restarts at once, and so does one on a device that had long been idle.
//
// JAX never waits in the driver: a helper thread fetches the result once it is ready, while the program's own
// thread sleeps. Such a fetch counts as a wait, and samples of the sleeping thread give its line.
#pragma once

#include <cstdint>
#include <deque>

#include "record/timeline/step.h"
#include "record/timeline/tally.h"

namespace gpuwhy::record {

class WaitLedger {
 public:
  void add_wait(const HostCall& wait, Tally& tally);
  // Settles the waits that returned before this work was called for. The device was busy until
  // `busy_until_ns`.
  void before(const Work& work, uint64_t busy_until_ns, Tally& tally);
  // Returns the part of a gap that the last wait is not to blame for.
  uint64_t charge(uint64_t gap_ns, bool is_long, Tally& tally);
  void after(const Work& work, Tally& tally);
  void note_sleep(const HostSample& sample, Tally& tally) const;

  // Whether waits come so often that they, and not the cost of launches, keep the queue empty.
  [[nodiscard]] bool waits_rule() const;

 private:
  struct Wait {
    uint64_t start_ns;
    uint64_t end_ns;
    wire::StringId site;
    uint32_t thread;
    bool from_helper_thread;
  };
  // The work since the last wait that followed a kernel.
  struct Stretch {
    uint64_t kernels = 0;
    uint64_t busy_ns = 0;
    bool has_large_transfer = false;
  };

  [[nodiscard]] bool is_fetch(const Work& work, uint64_t busy_until_ns) const;
  void push(const Wait& wait, uint64_t bytes_read, Tally& tally);

  std::deque<Wait> pending_;
  Stretch stretch_;
  Stretch last_stretch_;
  uint64_t copies_since_kernel_ = 0;
  bool blamable_ = false;
  wire::StringId site_ = 0;
  uint64_t budget_ns_ = 0;
  bool fetched_ = false;       // the last wait was a fetch
  uint64_t hand_over_ns_ = 0;  // more budget, for passing a fetch from thread to thread
  Work last_kernel_;
  // A read-back is often a copy and then a wait, which count as one.
  wire::StringId counted_site_ = 0;
  bool counted_ = false;
  bool ran_dry_ = false;  // since the last kernel
};

}  // namespace gpuwhy::record
