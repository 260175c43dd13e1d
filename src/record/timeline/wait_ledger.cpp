#include "record/timeline/wait_ledger.h"

#include <algorithm>
#include <utility>

namespace gpuwhy::record {
namespace {

// One wait after this much work, such as a read of the loss, is ordinary.
constexpr uint64_t kLongStepKernels = 100;
constexpr uint64_t kLongStepNs = 20'000'000;
// With fewer kernels than this between waits, the queue never had the chance to fill.
constexpr uint64_t kKernelsToFillQueue = 16;
// More copies in a row than this are a loop of transfers, not the results of a kernel.
constexpr uint64_t kMostResults = 4;
// The framework's handling of a value that was read back goes away with the wait.
constexpr uint64_t kMostHandlingNs = 20'000;
// How far the device's clock may be from the host's.
constexpr uint64_t kClockSlackNs = 50'000;
// Waking the helper thread and then the program's own, as measured under JAX.
constexpr uint64_t kHandOverNs = 400'000;
// A wait, its copy and the handling of the value cost the host about as much as this many launches.
constexpr double kLaunchesPerWait = 4;
constexpr size_t kMostPending = 256;

}  // namespace

void WaitLedger::add_wait(const HostCall& wait, Tally& tally) {
  push({wait.start_ns, wait.end_ns, wait.site, wait.thread, wait.from_helper_thread}, 0, tally);
}

void WaitLedger::push(const Wait& wait, uint64_t bytes_read, Tally& tally) {
  WaitTotals& totals = tally.waits[wait.site].totals;
  if (!counted_ || counted_site_ != wait.site) totals.count += 1;
  counted_ = true;
  counted_site_ = wait.site;
  totals.blocked_s += to_seconds(wait.end_ns - wait.start_ns);
  totals.bytes_read += static_cast<double>(bytes_read);
  if (pending_.size() == kMostPending) pending_.pop_front();
  pending_.push_back(wait);
}

bool WaitLedger::is_fetch(const Work& work, uint64_t busy_until_ns) const {
  return work.is_copy && work.direction == wire::Direction::kDownload && !work.is_large_transfer() &&
         !work.has(wire::kBlocking) && work.from_helper_thread && work.thread != last_kernel_.thread &&
         stretch_.kernels > 0 && work.call_start_ns + kClockSlackNs >= busy_until_ns &&
         work.call_start_ns >= last_kernel_.call_end_ns;
}

void WaitLedger::before(const Work& work, uint64_t busy_until_ns, Tally& tally) {
  const bool fetch = is_fetch(work, busy_until_ns);
  if (fetch) {
    const uint64_t until_ns = std::min(work.call_start_ns, busy_until_ns + kHandOverNs);
    const uint64_t waited_ns = until_ns - std::min(until_ns, last_kernel_.call_end_ns);
    push({work.call_start_ns - waited_ns, work.call_start_ns, last_kernel_.site, work.thread, false},
         work.size, tally);
  }
  uint64_t blocked_ns = 0;
  uint64_t longest_ns = 0;
  uint64_t returned_ns = 0;
  wire::StringId site = 0;
  std::erase_if(pending_, [&](const Wait& wait) {
    if (wait.end_ns > work.call_start_ns) return false;
    const bool held_up_launches = wait.thread == work.thread || !wait.from_helper_thread;
    const bool emptied_queue = wait.end_ns + kClockSlackNs >= busy_until_ns;
    if (!held_up_launches || !emptied_queue) return true;
    const uint64_t duration_ns = wait.end_ns - wait.start_ns;
    if (duration_ns >= longest_ns) site = wait.site;
    longest_ns = std::max(longest_ns, duration_ns);
    blocked_ns += duration_ns;
    returned_ns = std::max(returned_ns, wait.end_ns);
    return true;
  });
  if (returned_ns == 0) return;

  if (stretch_.kernels > 0) {
    last_stretch_ = stretch_;
    budget_ns_ = 0;
  }
  blamable_ = last_stretch_.kernels > 0 && last_stretch_.kernels < kLongStepKernels &&
              last_stretch_.busy_ns < kLongStepNs && !last_stretch_.has_large_transfer &&
              !stretch_.has_large_transfer && copies_since_kernel_ <= kMostResults;
  stretch_ = {};
  site_ = site;
  fetched_ = fetch;
  hand_over_ns_ = fetch ? kHandOverNs : 0;
  budget_ns_ = blamable_ ? budget_ns_ + blocked_ns +
                               std::min({work.call_start_ns - returned_ns, blocked_ns, kMostHandlingNs})
                         : 0;
  if (blamable_ && work.start_ns > busy_until_ns && !std::exchange(ran_dry_, true))
    tally.waits[site].totals.dry_count += 1;
}

uint64_t WaitLedger::charge(uint64_t gap_ns, bool is_long, Tally& tally) {
  if (!blamable_ || (budget_ns_ + hand_over_ns_ == 0 && !waits_rule())) return gap_ns;
  WaitSums& sums = tally.waits[site_];
  sums.totals.idle_s += to_seconds(gap_ns);
  if (!is_long && waits_rule()) {
    sums.call_share_s +=
        to_seconds(gap_ns) * std::min(0.5, kLaunchesPerWait / static_cast<double>(last_stretch_.kernels));
  }
  const uint64_t handing_over_ns = std::min(gap_ns, hand_over_ns_);
  hand_over_ns_ -= handing_over_ns;
  sums.totals.recoverable_s += to_seconds(handing_over_ns);
  gap_ns -= handing_over_ns;
  budget_ns_ -= std::min(budget_ns_, handing_over_ns);

  const uint64_t charged_ns = std::min(gap_ns, budget_ns_);
  budget_ns_ -= charged_ns;
  (is_long ? sums.recoverable_if_awake_s : sums.totals.recoverable_s) += to_seconds(charged_ns);
  return gap_ns - charged_ns;
}

void WaitLedger::after(const Work& work, Tally& tally) {
  stretch_.busy_ns += work.end_ns - work.start_ns;
  if (!work.is_transfer()) {
    last_kernel_ = work;
    ++stretch_.kernels;
    copies_since_kernel_ = 0;
    counted_ = false;
    ran_dry_ = false;
    return;
  }
  ++copies_since_kernel_;
  stretch_.has_large_transfer |= work.is_large_transfer();
  // The driver finishes a download into pageable memory before it returns, even from an asynchronous call.
  const bool download = work.direction == wire::Direction::kDownload;
  if (work.has(wire::kBlocking) || (download && work.has(wire::kPageable))) {
    push({work.call_start_ns, work.call_end_ns, work.site, work.thread, false}, download ? work.size : 0,
         tally);
  } else if (download && !work.from_helper_thread) {
    // PyTorch reads a value with a copy and then a wait, both on this line.
    tally.waits[work.site].totals.bytes_read += static_cast<double>(work.size);
  }
}

void WaitLedger::note_sleep(const HostSample& sample, Tally& tally) const {
  if (fetched_ && blamable_ && sample.place != 0)
    tally.waits[site_].asleep_s[sample.place] += to_seconds(sample.span_ns);
}

bool WaitLedger::waits_rule() const {
  return blamable_ && last_stretch_.kernels < kKernelsToFillQueue && stretch_.kernels < kKernelsToFillQueue;
}

}  // namespace gpuwhy::record
