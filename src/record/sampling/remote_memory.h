#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <unordered_map>

namespace gpuwhy::record {

// Another process's memory, for the length of one walk. It is read in blocks and kept, since neighbouring
// frames and fields then cost one system call, and come from one instant.
class RemoteMemory {
 public:
  explicit RemoteMemory(int pid) : pid_(pid) {}

  // Empty when it can't be read.
  std::string_view view(uint64_t address, size_t size);
  // The errno of the last read that failed, or zero.
  [[nodiscard]] int error() const { return error_; }

 private:
  std::string_view fetch(uint64_t address, size_t size);

  int pid_;
  int error_ = 0;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<uint64_t, std::string_view> blocks_{&arena_};
};

}  // namespace gpuwhy::record
