#include "agent/cuda/tracer.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "agent/common/call_site.h"
#include "agent/common/fork_guard.h"
#include "agent/common/host.h"
#include "agent/common/window_schedule.h"
#include "agent/cuda/activity.h"
#include "agent/cuda/loaded_objects.h"
#include "agent/cuda/profiler_guard.h"
#include "wire/trace_cost.h"

namespace gpuwhy::agent::cuda {
namespace {

// A kill loses what CUPTI still holds.
constexpr uint64_t kFlushPeriodNs = 100'000'000;
constexpr std::chrono::seconds kExitDeadline{2};
// A node of a graph costs no callback, only its record.
constexpr uint64_t kGraphNodeCostNs = wire::kCudaTraceCostNs / 3;
// How long a thread waits for the others to leave their calls, and how soon it tries again.
constexpr uint64_t kClosePatienceNs = 200'000;
constexpr uint64_t kCloseRetryNs = 20'000'000;
constexpr uint64_t kStopPatienceNs = 40'000'000;

constexpr const char* kTwoCuptis =
    "the program loaded a second version of CUPTI after CUDA had started. Import its framework first";

bool has_two_cuptis() {
  return std::ranges::count_if(loaded_libraries(),
                               [](const std::string& path) { return is_library(path, "libcupti"); }) > 1;
}

}  // namespace

void Tracer::start(void (*on_profiler)()) {
  ChannelWriter& channel = state_.channel;
  const char* visible_devices = std::getenv("CUDA_VISIBLE_DEVICES");
  channel.append({.kind = wire::Kind::kInit,
                  .thread = thread_id(),
                  .start_ns = now_ns(),
                  .site = capture_site(channel),
                  .name = visible_devices == nullptr ? 0 : channel.intern(visible_devices)});
  const ForkGuard fork_guard;
  const std::scoped_lock lock(control_mutex_, exit_mutex_);
  start_tracing(on_profiler);
  watching_ = start_thread([this] { watch(); });
  if (!watching_ && tracing_)
    go_blind(wire::Blindness::kTracerFailed, "the program may start no more threads");
}

void Tracer::start_tracing(void (*on_profiler)()) {
  using enum wire::Blindness;
  CuptiApi& cupti = state_.cupti;
  if (called_from("libcupti") || program_links_cupti()) {
    go_blind(kOwnProfiler, "");
  } else if (const std::string why = cupti.load(state_.driver.major_version()); !why.empty()) {
    go_blind(kNoTracer, why);
  } else if (!guard_cupti(cupti.library, on_profiler)) {
    go_blind(kTracerFailed, "it could not be made safe for a profiler of the program's own");
  } else if (const CUptiResult subscribed = hooks_.subscribe(); subscribed != CUPTI_SUCCESS) {
    const bool taken = subscribed == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED ||
                       subscribed == CUPTI_ERROR_MAX_LIMIT_REACHED;
    go_blind(taken ? kOwnProfiler : kTracerFailed, taken ? "" : cupti.describe(subscribed));
  } else {
    tracing_ = true;
    if (const CUptiResult started = start_activity(state_); started != CUPTI_SUCCESS)
      go_blind(kTracerFailed, cupti.describe(started));
    open_window();
  }
}

void Tracer::watch() {
  const char* full = std::getenv(wire::kFullVariable);
  WindowSchedule schedule(now_ns(), full != nullptr && full[0] == '1');
  bool described = false;
  uint64_t next_flush_ns = 0;
  for (bool exiting = false; !exiting;) {
    {
      std::unique_lock lock(exit_mutex_);
      const uint64_t wake_ns =
          described && !tracing_ ? now_ns() + kFlushPeriodNs : std::min(schedule.next_ns(), next_flush_ns);
      const std::chrono::steady_clock::time_point wake{std::chrono::nanoseconds(wake_ns)};
      exiting = exit_changed_.wait_until(lock, wake, [this] { return exiting_; });
    }
    const ForkGuard fork_guard;
    if (!described) {
      described = state_.driver.describe_devices(state_.channel);
      if (described) state_.driver.ignore_captures();
    }
    const bool flush_due = now_ns() >= next_flush_ns;
    // The second copy is not guarded, so its user would find CUPTI taken.
    const bool has_rival = flush_due && tracing_ && !exiting && has_two_cuptis();

    const std::scoped_lock lock(control_mutex_);
    if (has_rival && tracing_) go_blind(wire::Blindness::kTracerFailed, kTwoCuptis);
    if (exiting) stop_tracing();
    const uint64_t cost_ns =
        (state_.traced_calls * wire::kCudaTraceCostNs) + (state_.graph_nodes * kGraphNodeCostNs);
    close_due_ = !schedule.advance(now_ns(), cost_ns);
    if (!close_due_) open_window();
    if (flush_due) {
      if (tracing_) collect_activity(state_.cupti, state_.in_window);
      next_flush_ns = now_ns() + kFlushPeriodNs;
    }
  }
  const std::scoped_lock lock(exit_mutex_);
  watching_ = false;
  exit_changed_.notify_all();
}

// Calls are hooked for longer than work is traced, so that all work finds the call that started it.
void Tracer::open_window() {
  if (!tracing_ || state_.in_window) return;
  ChannelWriter& channel = state_.channel;
  hooks_.hook_launches(true);
  state_.opened_ns = now_ns();
  state_.in_window = true;
  channel.append({.kind = wire::Kind::kWindowOpen, .start_ns = now_ns(), .value = channel.last_use_ns()});
  if (const CUptiResult result = trace_device_work(state_.cupti, true); result != CUPTI_SUCCESS)
    go_blind(wire::Blindness::kTracerFailed, state_.cupti.describe(result));
}

void Tracer::close_window_if_due() {
  thread_local uint64_t retry_ns = 0;
  // Nothing may risk a wait for the device on a thread that captures a graph.
  if (!close_due_.load(std::memory_order_relaxed) || state_.captures > 0 || now_ns() < retry_ns) return;
  const std::unique_lock lock(control_mutex_, std::try_to_lock);
  if (!lock || !tracing_ || !close_due_ || !state_.in_window) return;
  if (!state_.gate.between_calls(kClosePatienceNs, [this] { close_window(); }))
    retry_ns = now_ns() + kCloseRetryNs;
}

void Tracer::close_window() {
  state_.channel.append({.kind = wire::Kind::kWindowClose, .start_ns = now_ns()});
  trace_device_work(state_.cupti, false);
  state_.in_window = false;
  // A thread that waits at the gate is already inside its call as CUPTI sees it. Where that can happen,
  // launches stay hooked.
  if (state_.gate.crowded()) return;
  hooks_.hook_launches(false);
  if (state_.gate.crowded()) hooks_.hook_launches(true);
}

void Tracer::stop_tracing() {
  if (!tracing_) return;
  tracing_ = false;
  const auto stop = [this] {
    trace_device_work(state_.cupti, false);
    hooks_.unsubscribe();
  };
  if (!state_.gate.between_calls(kStopPatienceNs, stop)) stop();
  finish_activity(state_.cupti);
}

void Tracer::go_blind(wire::Blindness reason, const std::string& detail) {
  stop_tracing();
  state_.channel.append({.kind = wire::Kind::kBlind,
                         .detail = static_cast<uint8_t>(reason),
                         .start_ns = now_ns(),
                         .name = detail.empty() ? 0 : state_.channel.intern(detail)});
}

void Tracer::step_aside() {
  if (state_.forked) return;
  const KeepErrno keep_errno;
  const std::scoped_lock lock(control_mutex_);
  if (tracing_) go_blind(wire::Blindness::kOwnProfiler, "");
}

void Tracer::finish() {
  if (state_.forked) return;
  std::unique_lock lock(exit_mutex_);
  exiting_ = true;
  exit_changed_.notify_all();
  exit_changed_.wait_for(lock, kExitDeadline, [this] { return !watching_; });
}

}  // namespace gpuwhy::agent::cuda
