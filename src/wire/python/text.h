#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace gpuwhy::wire::python {

// A str as CPython stores it: code points of one, two or four bytes.
struct Text {
  std::string_view bytes;
  unsigned width = 1;
};

inline void append_utf8(std::string& out, uint32_t point) {
  if (point < 0x80) {
    out += static_cast<char>(point);
    return;
  }
  const unsigned followers = 1U + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
  out += static_cast<char>((0xFF80U >> followers) | (point >> (6 * followers)));
  for (unsigned left = followers; left > 0; --left)
    out += static_cast<char>(0x80U | ((point >> (6 * (left - 1))) & 0x3FU));
}

// The bytes that the file system knows the name by.
inline std::string to_utf8(const Text& text) {
  std::string out;
  for (size_t at = 0; at + text.width <= text.bytes.size(); at += text.width) {
    uint32_t point = 0;
    std::memcpy(&point, &text.bytes[at], text.width);
    // Python keeps each byte of a path that is not UTF-8 as a lone surrogate.
    if (point >= 0xDC80 && point <= 0xDCFF) {
      out += static_cast<char>(point & 0xFFU);
    } else if (point != 0) {
      append_utf8(out, point);
    }
  }
  return out;
}

}  // namespace gpuwhy::wire::python
