#include "record/timeline/gap_judge.h"

#include <algorithm>
#include <utility>

namespace gpuwhy::record {
namespace {

// No framework needs this long merely to launch a kernel.
constexpr uint64_t kLongGapNs = 200'000;
// Work that starts within this of its call's return found the queue empty.
constexpr uint64_t kPromptStartNs = 50'000;
// What a CPU device takes over a kernel that does next to nothing.
constexpr uint64_t kEmptyCpuKernelNs = 5000;
// A wait this long is no part of a steady loop, for which the window could stand.
constexpr uint64_t kOneOffWaitNs = 100'000'000;

uint64_t minus(uint64_t from, uint64_t amount) { return from - std::min(from, amount); }

// The driver stages a pageable copy through a buffer of its own, during the call. That is part of the copy.
Work with_staging(Work work, uint64_t idle_from_ns) {
  if (!work.is_large_transfer() || !work.has(wire::kPageable)) return work;
  work.start_ns = std::min(work.start_ns, std::max(work.call_start_ns, idle_from_ns));
  if (work.direction == wire::Direction::kDownload) work.end_ns = std::max(work.end_ns, work.call_end_ns);
  return work;
}

}  // namespace

void GapJudge::operator()(const Work& raw_work) {
  // Traced work that runs during the wait shows that the device was behind after all.
  if (raw_work.start_ns + kOneOffWaitNs < unnamed_until_ns_) unnamed_until_ns_ = 0;
  unnamed_until_ns_ = std::min(unnamed_until_ns_, raw_work.start_ns);
  settle_unnamed_work();
  const Work work = with_staging(raw_work, idle_from_ns());
  const bool is_first = novelty_.is_new(work);
  result_.devices.insert(work.device);
  if (result_.first_work_ns == 0) {
    result_.first_work_ns = work.start_ns;
    result_.early_compile_s = std::exchange(result_.late_compile_s, 0);
    observed_from_ns_ = work.start_ns;
    preempted_since_work_s_ = 0;
  }
  result_.preempted_s += std::exchange(preempted_since_work_s_, 0);
  result_.compile_s += std::exchange(result_.late_compile_s, 0);
  if (opened_at_ns_ != 0 && work.call_end_ns >= opened_at_ns_) skip_untraced_work(work);

  waits_.before(work, idle_from_ns(), window_);
  if (work.start_ns > idle_from_ns()) judge_gap(work, is_first);
  if (is_first && !work.is_copy) result_.warm_up_s += long_gaps_.restart();
  work_.add(work, is_first, window_);
  // A build that began before this work did may go on after it.
  idle_ = {.in_calls_ns = minus(calls_until_ns_, work_.busy_until_ns())};
  waits_.after(work, window_);
  last_site_ = work.site;
  was_behind_ = work.start_ns >= work.call_end_ns + kLongGapNs;
}

// When a window opens, the device may still be working through earlier calls, which only looks like a gap.
void GapJudge::skip_untraced_work(const Work& work) {
  opened_at_ns_ = 0;
  // With no call to go by, it was made just as the window opened.
  const bool was_queued = work.thread == 0 || work.start_ns > work.call_end_ns + kPromptStartNs;
  const uint64_t from_ns = idle_from_ns();
  if (work.start_ns <= from_ns) return;
  const uint64_t until_ns = was_queued
                                ? work.start_ns
                                : std::min(work.start_ns, std::max(from_ns + backlog_ns_, blocked_until_ns_));
  estimate_.extend_pause(until_ns - from_ns);
  observed_from_ns_ = until_ns;
}

// A host that is blocked outside a window, or in one that has traced nothing, waits for untraced work. If the
// device was already behind, that is more of the same. Otherwise nothing is known of it but its time.
void GapJudge::note_blocking(const HostCall& wait) {
  if (wait.end_ns - wait.start_ns < kLongGapNs) return;
  blocked_until_ns_ = std::max(blocked_until_ns_, wait.end_ns);
  const uint64_t from_ns = std::max(wait.start_ns, idle_from_ns());
  const bool untraced = closed_at_ns_ != 0 || opened_at_ns_ != 0;
  if (!untraced || was_behind_ || wait.end_ns < from_ns + kOneOffWaitNs) return;
  settle_unnamed_work();
  unnamed_from_ns_ = from_ns;
  unnamed_until_ns_ = wait.end_ns;
}

void GapJudge::settle_unnamed_work() {
  const uint64_t from_ns = std::max(unnamed_from_ns_, idle_from_ns());
  const uint64_t until_ns = std::exchange(unnamed_until_ns_, 0);
  if (until_ns <= from_ns) return;
  estimate_.add_unnamed_work(from_ns, until_ns);
  observed_from_ns_ = until_ns;
}

void GapJudge::skip_blocked_time(uint64_t until_ns) {
  until_ns = std::min(until_ns, blocked_until_ns_);
  if (until_ns <= idle_from_ns()) return;
  estimate_.extend_pause(until_ns - idle_from_ns());
  observed_from_ns_ = untraced_until_ns_ = until_ns;
}

void GapJudge::judge_gap(const Work& work, bool is_first) {
  const bool in_graph = work.has(wire::kGraph) && work.call_start_ns < idle_from_ns();
  uint64_t gap_ns = work.start_ns - idle_from_ns();
  const bool starved = work.start_ns <= work.call_end_ns + kPromptStartNs;
  if (starved && !in_graph) gap_ns = minus(gap_ns, work.trace_cost_ns);
  window_.observed_s += to_seconds(gap_ns);
  if (is_first) result_.warm_up_s += to_seconds(gap_ns);
  if (in_graph || is_first) return;

  gap_ns = minus(gap_ns, minus(idle_.in_calls_ns, minus(calls_until_ns_, work.start_ns)));
  const bool is_long = gap_ns >= kLongGapNs;
  // Work that was queued in time was held up on the device: by another process, or by a dependency.
  if (is_long) gap_ns = minus(gap_ns, starved ? 0 : work.start_ns - work.call_end_ns);
  gap_ns = waits_.charge(gap_ns, is_long, window_);
  // On a CPU, starting a command takes the device's own time, however full the queue is. That is a fault only
  // where the command itself takes no longer.
  const bool launch_bound = starved || (work.has(wire::kOnCpu) &&
                                        work.end_ns - work.start_ns <= std::max(gap_ns, kEmptyCpuKernelNs));
  if (is_long) {
    long_gaps_.add(work.site, to_seconds(gap_ns), idle_.samples, window_);
  } else if (!launch_bound || waits_.waits_rule() || work.has(wire::kGraph)) {
    return;
  } else if (work.is_transfer()) {
    window_.copies[copy_key(work)].idle_s += to_seconds(gap_ns);
  } else {
    add_totals(window_.launches[work.site], {.starved_count = 1,
                                             .starved_kernel_s = to_seconds(work.end_ns - work.start_ns),
                                             .idle_s = to_seconds(gap_ns)});
  }
}

void GapJudge::operator()(const HostCall& call) {
  if (call.type == HostCall::Type::kWait) {
    if (closed_at_ns_ == 0) waits_.add_wait(call, window_);
    // The line is known to wait, even where the wait fell outside the windows.
    window_.waits.try_emplace(call.site);
    note_blocking(call);
    waited_until_ns_ = std::max(waited_until_ns_, call.end_ns);
    return;
  }
  const uint64_t idle_ns =
      minus(call.end_ns, std::max({call.start_ns, work_.busy_until_ns(), calls_until_ns_}));
  calls_until_ns_ = std::max(calls_until_ns_, call.end_ns);
  if (closed_at_ns_ == 0) idle_.in_calls_ns += idle_ns;
  if (call.type == HostCall::Type::kCompile) result_.late_compile_s += to_seconds(idle_ns);
}

void GapJudge::operator()(const HostSample& sample) {
  preempted_since_work_s_ += to_seconds(sample.preempted_ns);
  if (sample.activity == HostActivity::kSleeping) waits_.note_sleep(sample, window_);
  if (sample.time_ns < std::max(work_.busy_until_ns(), calls_until_ns_)) return;
  const double seconds = to_seconds(sample.span_ns);
  if (sample.activity == HostActivity::kCompiling) result_.late_compile_s += seconds;
  if (closed_at_ns_ != 0 || sample.time_ns < waited_until_ns_) return;
  idle_.samples.total_s += seconds;
  if (sample.activity == HostActivity::kComputing) idle_.samples.computing_s[sample.place] += seconds;
  if (sample.activity == HostActivity::kSleeping) idle_.samples.sleeping_s += seconds;
}

void GapJudge::operator()(const WindowEdge& edge) {
  if (!edge.opens) {
    closed_at_ns_ = edge.start_ns;
  } else if (closed_at_ns_ != 0) {
    end_window(edge.start_ns, edge.last_use_ns);
    closed_at_ns_ = 0;
    opened_at_ns_ = edge.start_ns;
    observed_from_ns_ = std::max(observed_from_ns_, edge.start_ns);
    waits_ = {};
  }
}

void GapJudge::end_window(uint64_t next_start_ns, uint64_t last_use_ns) {
  if (result_.first_work_ns == 0) return;
  settle_unnamed_work();
  if (opened_at_ns_ != 0) skip_blocked_time(closed_at_ns_);
  const uint64_t tail_ns = minus(closed_at_ns_, idle_from_ns());
  window_.observed_s += to_seconds(tail_ns);
  // Only later work shows that this was a gap, and not the end of the device's part in the program.
  if (tail_ns >= kLongGapNs && last_use_ns > closed_at_ns_ && window_.busy_s > 0)
    long_gaps_.add(last_site_, to_seconds(minus(tail_ns, idle_.in_calls_ns)), idle_.samples, window_);
  long_gaps_.count_held(window_);
  idle_ = {};
  backlog_ns_ = minus(work_.busy_until_ns(), closed_at_ns_);
  estimate_.add_window(std::exchange(window_, {}), std::max(closed_at_ns_, work_.busy_until_ns()),
                       next_start_ns, last_use_ns);
}

GapJudge::Result GapJudge::finish(uint64_t last_use_ns) {
  result_.ended_in_pause = closed_at_ns_ != 0 || opened_at_ns_ != 0;
  if (closed_at_ns_ != 0) result_.preempted_s += preempted_since_work_s_;
  if (closed_at_ns_ == 0) {
    closed_at_ns_ = std::max(work_.busy_until_ns(), opened_at_ns_ == 0 ? 0 : blocked_until_ns_);
    last_use_ns = 0;
  }
  end_window(last_use_ns, last_use_ns);
  WindowEstimate::Result estimate = estimate_.result(untraced_until_ns_);
  result_.whole = std::move(estimate.whole);
  result_.paused_s = estimate.paused_s;
  result_.last_work_ns = std::max(work_.busy_until_ns(), estimate.last_work_ns);
  forgive_loading();
  return std::move(result_);
}

void GapJudge::forgive_loading() {
  for (const wire::StringId site : novelty_.loading_sites(result_.first_work_ns, result_.last_work_ns)) {
    if (const auto gaps = result_.whole.gaps.extract(site)) result_.warm_up_s += gaps.mapped().totals.seconds;
    for (auto copies = result_.whole.copies.lower_bound({.site = site});
         copies != result_.whole.copies.end() && copies->first.site == site; ++copies)
      copies->second.repeated_count = copies->second.repeated_bytes = copies->second.repeated_exposed_s = 0;
  }
}

}  // namespace gpuwhy::record
