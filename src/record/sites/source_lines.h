#pragma once

#include <string>
#include <string_view>

namespace gpuwhy::record {

// Valid UTF-8 without control characters, cut with "..." after about `max_bytes`. Bytes that are not UTF-8
// are taken for Windows-1252.
std::string printable(std::string_view text, size_t max_bytes);

// Quotes lines of the user's source files.
class SourceLines {
 public:
  // Trimmed and printable. Empty when there is no such line in a regular text file.
  std::string line(const std::string& path, int number);

 private:
  // Sites come in runs from one file, so the last is kept.
  std::string path_;
  std::string text_;
};

}  // namespace gpuwhy::record
