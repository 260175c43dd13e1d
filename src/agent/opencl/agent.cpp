#include "agent/opencl/agent.h"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "agent/common/call_site.h"
#include "agent/common/fork_guard.h"
#include "agent/common/window_schedule.h"
#include "agent/opencl/error_names.h"
#include "agent/opencl/route.h"
#include "wire/trace_cost.h"

namespace gpuwhy::agent::opencl {
namespace {

// A kill loses the device times of at most this long.
constexpr uint64_t kCollectEveryNs = 20'000'000;
constexpr std::chrono::milliseconds kExitDeadline(250);

constinit std::mutex start_mutex;
constinit bool start_tried = false;

}  // namespace

Agent* Agent::start() {
  // The parent's agent is left as it is in a child: its locks may be held, and its thread is gone.
  [[maybe_unused]] static const int follows_fork =
      pthread_atfork([] { start_mutex.lock(); }, [] { start_mutex.unlock(); },
                     [] {
                       instance = nullptr;
                       start_tried = false;
                       start_mutex.unlock();
                     });
  const std::scoped_lock lock(start_mutex);
  if (!std::exchange(start_tried, true)) {
    if (ChannelWriter* writer = ChannelWriter::open(wire::Backend::kOpenCl)) instance = new Agent(*writer);
  }
  return instance;
}

Agent::Agent(ChannelWriter& writer) : channel(writer) { set_tracing(true, now_ns()); }

void Agent::start_timer() {
  const std::scoped_lock lock(timer_mutex_);
  if (timer_ != Timer::kNotStarted) return;
  if (!start_thread([this] { run_timer(); })) {
    timer_ = Timer::kStopped;
    tracing_ = false;
    go_blind("no thread could be started");
    return;
  }
  timer_ = Timer::kRunning;
  // Registered after the driver's own handlers, so it runs before them.
  std::ignore = std::atexit([] { with_agent([](Agent& agent) { agent.stop_timer(); }); });
}

void Agent::run_timer() {
  const SeenMark own_calls(true);
  const char* full = std::getenv(wire::kFullVariable);
  WindowSchedule schedule(now_ns(), full != nullptr && std::string_view(full) == "1");
  for (bool last = false; !last;) {
    {
      const uint64_t now = now_ns();
      const std::chrono::nanoseconds pause(std::clamp(schedule.next_ns(), now, now + kCollectEveryNs) - now);
      std::unique_lock lock(timer_mutex_);
      last = timer_changed_.wait_for(lock, pause, [this] { return timer_ == Timer::kStopping; });
    }
    const uint64_t now = now_ns();
    if (!last) set_tracing(schedule.advance(now, cost_ns_), now);
    const ForkGuard fork_guard;
    guarded([this] { device_times.collect(); });
  }
  const std::scoped_lock lock(timer_mutex_);
  timer_ = Timer::kStopped;
  timer_changed_.notify_all();
}

// The last collection is left to our thread, with a deadline: the exiting one may hold a driver's lock.
void Agent::stop_timer() {
  std::unique_lock lock(timer_mutex_);
  if (timer_ != Timer::kRunning) return;
  timer_ = Timer::kStopping;
  timer_changed_.notify_all();
  timer_changed_.wait_for(lock, kExitDeadline, [this] { return timer_ == Timer::kStopped; });
}

void Agent::set_tracing(bool tracing, uint64_t time_ns) {
  if (tracing == tracing_) return;
  channel.append({.kind = tracing ? wire::Kind::kWindowOpen : wire::Kind::kWindowClose,
                  .start_ns = time_ns,
                  .value = tracing ? channel.last_use_ns() : 0});
  tracing_ = tracing;
}

wire::Record Agent::host_call(wire::Kind kind, uint64_t start_ns) {
  const uint64_t end_ns = now_ns();
  return {.kind = kind,
          .thread = thread_id(),
          .start_ns = start_ns,
          .end_ns = end_ns,
          .site = capture_site(channel)};
}

void Agent::note_untraced_wait(uint64_t start_ns) {
  const uint64_t end_ns = now_ns();
  channel.note_use(end_ns);
  if (end_ns - start_ns >= wire::kLongWaitNs)
    guarded([&] { channel.append(host_call(wire::Kind::kWaitCall, start_ns)); });
}

void Agent::note_failure(std::string_view call, cl_int status) {
  wire::Record record = host_call(wire::Kind::kFailure, now_ns());
  record.name = channel.intern(call);
  record.status = status;
  record.value = channel.intern(error_name(status));
  channel.append(record);
}

void Agent::go_blind(std::string_view why) {
  channel.append({.kind = wire::Kind::kBlind,
                  .detail = static_cast<uint8_t>(wire::Blindness::kTracerFailed),
                  .start_ns = now_ns(),
                  .name = channel.intern(why)});
}

}  // namespace gpuwhy::agent::opencl
