// A channel is one file that an agent maps and writes, and the recorder maps and drains: a header, a ring
// of records and a table of strings. It outlives a killed program, costs no system call to write, and never
// makes the program wait: when it is full, records are dropped and counted.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "wire/record.h"

namespace gpuwhy::wire {

// Names the private folder that holds a run's channels.
inline constexpr const char* kSessionVariable = "GPUWHY_SESSION";
// Set to 1 by `run --full`.
inline constexpr const char* kFullVariable = "GPUWHY_FULL";
inline constexpr const char* kChannelSuffix = ".channel";

// Channels never leave a run, and both ends come from one build, so any change of layout only changes this.
inline constexpr uint64_t kChannelMagic = 0x3168'6379'6877'7067;  // "gpwhych1"
inline constexpr uint64_t kRingSlots = 1U << 16U;
inline constexpr uint32_t kStringTableBytes = 4U << 20U;
inline constexpr uint32_t kMaxStringBytes = 16U << 10U;

enum class Backend : uint32_t { kCuda, kOpenCl };

struct Slot {
  // One more than the record's position in the stream. Stored last, so a kill never tears a record.
  std::atomic<uint64_t> stamp;
  Record record;
};
static_assert(sizeof(Slot) == 80);

struct ChannelHeader {
  std::atomic<uint64_t> magic;  // stored last
  Backend backend;
  int32_t pid;
  std::atomic<uint64_t> dropped_records;
  std::atomic<uint64_t> dropped_strings;
  std::atomic<uint64_t> last_use_ns;  // the last time that the program was seen to use the device
  alignas(64) std::atomic<uint64_t> written;
  alignas(64) std::atomic<uint64_t> drained;
};
static_assert(sizeof(ChannelHeader) == 192);

struct Channel {
  ChannelHeader header;
  std::array<Slot, kRingSlots> ring;
  // Entries are a uint32_t length and that many bytes. A StringId is the offset of the bytes.
  std::array<char, kStringTableBytes> strings;
};

}  // namespace gpuwhy::wire
