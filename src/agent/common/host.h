// The clock and threads, as code inside the user's program may use them.
#pragma once

#include <sched.h>

#include <cerrno>
#include <cstdint>
#include <ctime>
#include <functional>

namespace gpuwhy::agent {

inline uint64_t now_ns() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (static_cast<uint64_t>(now.tv_sec) * 1'000'000'000U) + static_cast<uint64_t>(now.tv_nsec);
}

// Waits without a lock, for what takes microseconds. False if it took longer than `patience_ns`.
template <typename Condition>
bool await(uint64_t patience_ns, const Condition& condition) {
  if (condition()) return true;
  for (const uint64_t deadline_ns = now_ns() + patience_ns; now_ns() < deadline_ns;) {
    sched_yield();
    if (condition()) return true;
  }
  return false;
}

uint32_t thread_id();

// Starts a detached thread that takes none of the program's signals.
bool start_thread(std::function<void()> body);

// Hooks run in the middle of the program's own calls, and must leave errno as they found it.
class KeepErrno {
 public:
  KeepErrno() = default;
  KeepErrno(const KeepErrno&) = delete;
  KeepErrno& operator=(const KeepErrno&) = delete;
  ~KeepErrno() { errno = saved_; }

 private:
  int saved_ = errno;
};

}  // namespace gpuwhy::agent
