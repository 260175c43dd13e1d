// How the walk reads an interpreter's memory: directly in the agent, with system calls in the recorder.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace gpuwhy::wire::python {

using Address = uint64_t;

// view() gives the bytes at an address, or nothing when they can't be read. Views last for a whole walk.
template <typename T>
concept Memory = requires(T memory, Address address, size_t size) {
  { memory.view(address, size) } -> std::same_as<std::string_view>;
};

// Zero when it can't be read.
template <typename Value>
Value read(Memory auto& memory, Address address) {
  Value value{};
  const std::string_view bytes = memory.view(address, sizeof(value));
  if (bytes.size() == sizeof(value)) std::memcpy(&value, bytes.data(), bytes.size());
  return value;
}

}  // namespace gpuwhy::wire::python
