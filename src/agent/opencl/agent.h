// The agent's state in one process, and the thread that opens windows and collects device times.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <string_view>

#include "agent/common/channel_writer.h"
#include "agent/common/host.h"
#include "agent/opencl/contents.h"
#include "agent/opencl/device_times.h"
#include "agent/opencl/devices.h"
#include "agent/opencl/objects.h"

namespace gpuwhy::agent::opencl {

class Agent {
 public:
  // Starts recording, if it has not started. Null outside `gpuwhy run`. An agent is never destroyed.
  static Agent* start();
  // Null until then, and again in a forked child.
  static Agent* current() { return instance.load(std::memory_order_acquire); }

  // Called for each new queue: until there is one, a process has no need of our thread.
  void start_timer();

  [[nodiscard]] bool tracing() const { return tracing_.load(std::memory_order_relaxed); }
  // Charges a traced call to the windows' budget, and gives it its correlation.
  uint32_t count_call(uint32_t cost_ns) {
    cost_ns_.fetch_add(cost_ns, std::memory_order_relaxed);
    return calls_.fetch_add(1, std::memory_order_relaxed) + 1;
  }
  // For a wait that was not traced. It is recorded if it was long.
  void note_untraced_wait(uint64_t start_ns);

  // A record of a call that the calling thread began at `start_ns`, and that ends now.
  wire::Record host_call(wire::Kind kind, uint64_t start_ns);
  void note_failure(std::string_view call, cl_int status);
  void go_blind(std::string_view why);

  ChannelWriter& channel;
  Objects objects;
  Devices devices{channel};
  DeviceTimes device_times{channel};
  Contents contents{channel};

 private:
  explicit Agent(ChannelWriter& writer);
  void run_timer();
  void set_tracing(bool tracing, uint64_t time_ns);
  void stop_timer();

  static inline constinit std::atomic<Agent*> instance = nullptr;

  std::atomic<bool> tracing_ = false;
  std::atomic<uint32_t> calls_ = 0;
  std::atomic<uint64_t> cost_ns_ = 0;

  enum class Timer : uint8_t { kNotStarted, kRunning, kStopping, kStopped };
  std::mutex timer_mutex_;
  std::condition_variable timer_changed_;
  Timer timer_ = Timer::kNotStarted;
};

// Runs our own bookkeeping inside one of the program's calls. Running out of memory loses only the record.
template <typename Work>
void guarded(const Work& work) noexcept {
  const KeepErrno keep_errno;
  try {
    work();
  } catch (const std::exception&) {
    if (Agent* agent = Agent::current()) agent->channel.count_dropped(1);
  }
}

template <typename Work>
void with_agent(const Work& work) noexcept {
  if (Agent* agent = Agent::current()) guarded([&] { work(*agent); });
}

// Passes a call's status on, and records it if it is a failure.
inline cl_int checked(std::string_view call, cl_int status) {
  if (status != CL_SUCCESS) with_agent([&](Agent& agent) { agent.note_failure(call, status); });
  return status;
}

}  // namespace gpuwhy::agent::opencl
