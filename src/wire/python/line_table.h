// From an offset into a function's bytecode to its line, in CPython's three formats. Tables may be torn,
// so nothing is trusted.
#pragma once

#include <cstdint>
#include <string_view>

namespace gpuwhy::wire::python {
namespace line_table {

// 3.9: pairs of (bytes until the next line starts, lines to add).
inline int64_t from_starts(std::string_view table, int64_t offset) {
  int64_t lines = 0;
  for (size_t at = 0; at + 1 < table.size(); at += 2) {
    offset -= static_cast<uint8_t>(table[at]);
    if (offset < 0) break;
    lines += static_cast<int8_t>(table[at + 1]);
  }
  return lines;
}

// 3.10: pairs of (bytes in the range, lines to add).
inline int64_t from_ranges(std::string_view table, int64_t offset) {
  constexpr int8_t kNoLine = -128;
  int64_t lines = 0;
  for (size_t at = 0; at + 1 < table.size() && offset >= 0; at += 2) {
    offset -= static_cast<uint8_t>(table[at]);
    if (const auto step = static_cast<int8_t>(table[at + 1]); step != kNoLine) lines += step;
  }
  return lines;
}

// Six bits a byte, lowest first; the lowest bit of all is the sign.
inline int64_t signed_varint(std::string_view bytes) {
  uint64_t value = 0;
  for (size_t at = 0; at < bytes.size() && at < 6; ++at) {
    const auto byte = static_cast<uint8_t>(bytes[at]);
    value |= static_cast<uint64_t>(byte & 63U) << (6 * at);
    if ((byte & 64U) == 0) break;
  }
  const auto magnitude = static_cast<int64_t>(value >> 1U);
  return (value & 1U) != 0 ? -magnitude : magnitude;
}

// From 3.11 on: only an entry's first byte has its top bit set. It holds the entry's form and its length.
inline int64_t from_locations(std::string_view table, int64_t offset) {
  constexpr unsigned kSameLine = 10;
  constexpr unsigned kNoColumns = 13;
  constexpr unsigned kLong = 14;
  int64_t lines = 0;
  for (size_t at = 0; at < table.size() && offset >= 0; ++at) {
    const auto byte = static_cast<uint8_t>(table[at]);
    if ((byte & 128U) == 0) continue;
    const unsigned form = (byte >> 3U) & 15U;
    if (form == kNoColumns || form == kLong) lines += signed_varint(table.substr(at + 1));
    if (form > kSameLine && form < kNoColumns) lines += form - kSameLine;
    offset -= 2 * static_cast<int64_t>((byte & 7U) + 1);
  }
  return lines;
}

}  // namespace line_table

// An instruction that has no line, such as a loop's closing jump, gets that of the one before it.
inline int line_at(int minor, std::string_view table, int first_line, int64_t offset) {
  auto* decode = line_table::from_locations;
  if (minor == 10) decode = line_table::from_ranges;
  if (minor < 10) decode = line_table::from_starts;
  const int64_t line = first_line + decode(table, offset);
  // A module's first instruction is on line zero.
  return line > 0 && line <= INT32_MAX ? static_cast<int>(line) : first_line;
}

}  // namespace gpuwhy::wire::python
