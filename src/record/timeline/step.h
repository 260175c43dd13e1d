#pragma once

#include <cstdint>
#include <variant>

#include "record/host_sample.h"
#include "wire/record.h"

namespace gpuwhy::record {

// From this size on, a copy's time depends on the link's rate more than on its latency.
inline constexpr uint64_t kLargeCopyBytes = 256U << 10U;

// A kernel or a copy on the device, joined with the call that started it.
struct Work {
  uint64_t start_ns = 0;
  uint64_t end_ns = 0;
  uint64_t call_start_ns = 0;
  uint64_t call_end_ns = 0;
  uint64_t size = 0;            // a kernel's blocks, or a copy's bytes
  uint64_t device_address = 0;  // of a copy; zero when unknown
  uint32_t block_threads = 0;
  wire::StringId site = 0;
  wire::StringId name = 0;
  uint32_t thread = 0;
  uint32_t device = 0;
  uint32_t trace_cost_ns = 0;
  uint16_t flags = 0;
  bool is_copy = false;
  bool from_helper_thread = false;  // one with none of the user's code on it
  wire::Direction direction = wire::Direction::kOnDevice;

  [[nodiscard]] bool has(wire::Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool is_transfer() const {
    return is_copy && (direction == wire::Direction::kUpload || direction == wire::Direction::kDownload);
  }
  [[nodiscard]] bool is_large_transfer() const { return is_transfer() && size >= kLargeCopyBytes; }
};

// A call that holds the host up and starts no work.
struct HostCall {
  enum class Type : uint8_t { kWait, kSetup, kCompile };
  uint64_t start_ns = 0;
  uint64_t end_ns = 0;
  wire::StringId site = 0;
  uint32_t thread = 0;
  Type type = Type::kWait;
  bool from_helper_thread = false;
};

struct WindowEdge {
  uint64_t start_ns = 0;
  uint64_t last_use_ns = 0;
  bool opens = false;
};

using Step = std::variant<Work, HostCall, WindowEdge, HostSample>;

}  // namespace gpuwhy::record
