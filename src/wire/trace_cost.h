// What tracing one call costs the calling thread, as measured on loops of empty launches. Agents budget their
// windows with it, and the recorder takes it out of the gaps that it would otherwise blame on the user.
#pragma once

#include <cstdint>

namespace gpuwhy::wire {

inline constexpr uint32_t kCudaTraceCostNs = 1500;
inline constexpr uint32_t kOpenClCpuTraceCostNs = 2500;
// NVIDIA's driver takes this long over an event that has times. Other GPUs are assumed to be no faster.
inline constexpr uint32_t kOpenClGpuTraceCostNs = 10'000;

// Tracing a wait this long costs next to nothing, so it is recorded outside windows too: it shows a device
// that is busy with work that was not traced.
inline constexpr uint64_t kLongWaitNs = 1'000'000;

}  // namespace gpuwhy::wire
