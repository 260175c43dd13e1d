// What could make a generator's kernel draw other numbers than it did last time.
//
// One number read back, such as a count of particles or a maximum, can be the same for any random numbers. It
// shows a repeat only if these inputs were the same too.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>

namespace gpuwhy::agent::opencl {

class Objects;

class GeneratorInputs {
 public:
  explicit GeneratorInputs(bool saves_state) : saves_state_(saves_state) {}

  void set_argument(Objects& objects, uint32_t index, const void* value, size_t bytes);
  // Counts a launch, and returns a hash of its inputs.
  uint32_t note_launch(Objects& objects);

 private:
  struct Argument {
    uint64_t hash = 0;
    const void* buffer = nullptr;
  };

  bool saves_state_;
  std::mutex mutex_;
  uint64_t launches_ = 0;
  std::map<uint32_t, Argument> arguments_;
};

}  // namespace gpuwhy::agent::opencl
