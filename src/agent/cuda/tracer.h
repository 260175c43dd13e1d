#pragma once

#include <condition_variable>
#include <mutex>
#include <string>

#include "agent/cuda/call_hooks.h"
#include "agent/cuda/shared_state.h"

namespace gpuwhy::agent::cuda {

// Starts and stops tracing, from a thread of its own that opens the windows and collects CUPTI's buffers.
// A window is closed by one of the program's threads, as its call returns: see call_gate.h.
// It is never destroyed, and never calls cuptiFinalize, which has crashed running programs.
class Tracer {
 public:
  explicit Tracer(ChannelWriter& channel)
      : state_{.channel = channel}, hooks_(state_, [this] { close_window_if_due(); }) {}

  // From inside cuInit. `on_profiler` must lead to this object's step_aside().
  void start(void (*on_profiler)());
  // Leaves CUPTI to the program's own profiler, for good.
  void step_aside();
  // At exit: collects the last records, unless that takes too long.
  void finish();
  void note_fork() { state_.forked = true; }

 private:
  void start_tracing(void (*on_profiler)());
  void watch();
  void open_window();
  void close_window_if_due();
  void close_window();
  void stop_tracing();
  void go_blind(wire::Blindness reason, const std::string& detail);

  SharedState state_;
  CallHooks hooks_;

  // Held across the calls that control CUPTI. Its callbacks never wait for it, so they can't deadlock on it.
  std::mutex control_mutex_;
  std::atomic<bool> tracing_ = false;
  std::atomic<bool> close_due_ = false;

  std::mutex exit_mutex_;
  std::condition_variable exit_changed_;
  bool exiting_ = false;
  bool watching_ = false;
};

}  // namespace gpuwhy::agent::cuda
