// Finds a moment at which no thread is inside a launch or a copy.
//
// CUPTI can be switched on at any time, but off only between calls. A thread that is inside a launch when
// kernel tracing stops never gets a kernel record again, and one that is inside a call when its callback is
// removed gets the same correlation id for ever after. Both would also spoil the program's own profiler.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace gpuwhy::agent::cuda {

class CallGate {
 public:
  // Each may hold the thread up for as long as a change takes, and never for longer than a deadline.
  void enter();
  void leave();

  // Runs `change` once all other threads have left their calls. False if they take longer than `patience_ns`.
  // Only one thread at a time may call this, and from no call of its own.
  bool between_calls(uint64_t patience_ns, const std::function<void()>& change);

  // Whether two threads were ever at the gate together, during a change included.
  [[nodiscard]] bool crowded() const { return crowded_; }

 private:
  enum class State : uint8_t { kOpen, kDraining, kChanging };

  std::atomic<State> state_ = State::kOpen;
  std::atomic<int> inside_ = 0;
  std::atomic<bool> crowded_ = false;
};

}  // namespace gpuwhy::agent::cuda
