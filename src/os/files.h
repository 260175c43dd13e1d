// Whole files. Paths are UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>

namespace gpuwhy::os {

struct FileText {
  std::string text;
  std::error_code error;  // file_too_large when it holds more than was allowed

  explicit operator bool() const { return !error; }
};

// Reads a regular file. Anything else is refused, since a FIFO or a device could block for ever.
FileText read_file(const std::string& path, size_t max_bytes);
// Reads a file that the user named, which may also be a pipe; "-" is standard input.
FileText read_input(const std::string& path, size_t max_bytes);

[[nodiscard]] std::error_code write_all(int descriptor, std::string_view text);
// Replaces the file whole or not at all. A device or a pipe is written to directly.
[[nodiscard]] std::error_code replace_file(const std::string& path, std::string_view text);
// Whether replace_file could be expected to work, without changing the file.
[[nodiscard]] std::error_code check_replaceable(const std::string& path);

}  // namespace gpuwhy::os
