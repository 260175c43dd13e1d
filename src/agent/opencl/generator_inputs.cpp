#include "agent/opencl/generator_inputs.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "agent/opencl/objects.h"

namespace gpuwhy::agent::opencl {

void GeneratorInputs::set_argument(Objects& objects, uint32_t index, const void* value, size_t bytes) {
  if (value == nullptr) return;
  const void* handle = nullptr;
  if (bytes == sizeof handle) std::memcpy(static_cast<void*>(&handle), value, bytes);
  // A buffer's handle says nothing of what it holds.
  const Argument argument =
      objects.find(handle)
          ? Argument{.buffer = handle}
          : Argument{.hash = std::hash<std::string_view>{}({static_cast<const char*>(value), bytes})};
  const std::scoped_lock lock(mutex_);
  arguments_[index] = argument;
}

uint32_t GeneratorInputs::note_launch(Objects& objects) {
  const std::scoped_lock lock(mutex_);
  uint64_t hash = 0;
  uint64_t most_uses = 0;
  for (const auto& [index, argument] : arguments_) {
    hash = (hash * 31) + argument.hash;
    if (!saves_state_ || argument.buffer == nullptr) continue;
    // A buffer that has been through such a kernel before may hold a later state.
    most_uses = std::max(most_uses, objects.count_use(argument.buffer));
  }
  // So may shared memory, whose arguments we don't see.
  return static_cast<uint32_t>(hash + (saves_state_ ? std::max(most_uses, ++launches_) : 0));
}

}  // namespace gpuwhy::agent::opencl
