// The objects that the program holds. We count its references ourselves, since a driver's counts include its
// own.
//
// Events come with every launch, so only a sample of them is followed, each standing for many. The same keeps
// the table small when a program leaks kernels or small buffers by the million.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "agent/opencl/generator_inputs.h"
#include "agent/opencl/source_traits.h"
#include "wire/record.h"

namespace gpuwhy::agent::opencl {

struct Object {
  wire::Object kind{};
  uint16_t flags = 0;  // kDebugBuild, kGenerator or kKeptForUse
  uint32_t references = 1;
  uint32_t weight = 1;      // how many objects it stands for
  uint32_t context = 0;     // for a program, the serial of its context
  wire::StringId name = 0;  // of a kernel
  wire::StringId build_site = 0;
  uint32_t likeness = 0;  // the same for equal programs, and for equal kernels
  uint64_t serial = 0;    // unlike a handle, never used twice
  uint64_t bytes = 0;
  uint64_t uses = 0;                           // late ones of an event; of a buffer, by generators
  const void* viewed = nullptr;                // the buffer that a sub-buffer or an image keeps alive
  std::shared_ptr<const SourceTraits> source;  // of a program
  std::shared_ptr<GeneratorInputs> inputs;     // of a generator's kernel
};

class Objects {
 public:
  // The weight with which to follow a new object, or zero to leave it out.
  uint32_t sample(wire::Object kind, uint64_t bytes);

  // Returns the object's serial.
  uint64_t add(const void* handle, Object object);
  void retain(const void* handle);
  // Returns the object if that was its last reference. Call it before the driver can reuse the handle.
  std::optional<Object> release(const void* handle);

  std::optional<Object> find(const void* handle);
  uint32_t serial_of(const void* context);
  void note_build(const void* program, uint16_t flags, wire::StringId site);
  void note_kept_for_use(const void* event);
  // Returns the event, once, if many objects have been made since it was.
  std::optional<Object> first_late_use(const void* event);
  // Returns how many uses there have been.
  uint64_t count_use(const void* buffer);

  [[nodiscard]] bool had_generator() const { return had_generator_.load(std::memory_order_relaxed); }

  // False for nearly all handles that are not followed, without taking a lock.
  [[nodiscard]] bool may_hold(const void* handle) const {
    return holders_[slot_of(handle)].load(std::memory_order_relaxed) > 0;
  }

 private:
  static constexpr unsigned kSlotBits = 14;
  static size_t slot_of(const void* handle) {
    return (reinterpret_cast<uint64_t>(handle) * 0x9E37'79B9'7F4A'7C15U) >> (64U - kSlotBits);
  }

  std::mutex mutex_;
  std::unordered_map<const void*, Object> objects_;
  uint64_t last_serial_ = 0;
  std::atomic<size_t> count_ = 0;
  std::atomic<bool> had_generator_ = false;
  std::atomic<uint64_t> events_followed_ = 0;
  std::array<std::atomic<uint32_t>, 1U << kSlotBits> holders_{};
};

}  // namespace gpuwhy::agent::opencl
