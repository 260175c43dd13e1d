#pragma once

#include <chrono>
#include <cstdint>

namespace gpuwhy::os {

// The clock that agents stamp their records with.
inline uint64_t now_ns() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<uint64_t>(std::chrono::duration_cast<std::chrono::nanoseconds>(now).count());
}

}  // namespace gpuwhy::os
