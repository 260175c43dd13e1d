// What the files that a process has mapped say about it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::record {

struct MappedFile {
  std::string path;
  uint64_t address = 0;  // of its first byte
  uint64_t inode = 0;

  bool operator==(const MappedFile&) const = default;
};

// From the text of /proc/PID/maps.
std::vector<MappedFile> parse_maps(std::string_view text);

// The import name of the GPU-capable framework whose native code this is, or empty.
std::string_view framework_of(std::string_view path);
bool is_framework(std::string_view package);
bool is_gpu_library(std::string_view path);

}  // namespace gpuwhy::record
