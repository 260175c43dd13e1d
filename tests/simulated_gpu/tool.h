// What the simulated driver tells the simulated CUPTI.
#pragma once

#include <cupti.h>

#include <atomic>
#include <chrono>
#include <cstdint>

namespace simulated {

struct Work {
  CUpti_ActivityKind kind;
  uint32_t correlation;
  uint64_t start_ns;
  uint64_t end_ns;
  uint64_t size;  // blocks or bytes
  CUpti_ActivityMemcpyKind direction;
};

struct Tool {
  void (*on_call)(CUpti_CallbackId, const CUpti_CallbackData&);
  void (*on_work)(const Work&);
};

extern std::atomic<const Tool*> tool;
extern std::atomic<bool> in_launch;

// Like CUPTI's, this clock is not the one that records use.
inline uint64_t now_ns() {
  constexpr uint64_t kOffsetNs = 1'700'000'000'000'000'000;
  return kOffsetNs + static_cast<uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}

}  // namespace simulated
