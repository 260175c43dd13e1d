#include "record/sites/source_lines.h"

#include <bit>

#include "model/text.h"
#include "os/files.h"
#include "wire/python/text.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxFileBytes = 8U << 20U;
constexpr size_t kMaxLineBytes = 200;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Character {
  uint32_t point = 0;
  size_t bytes = 1;
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const Character latin1{.point = lead};
  const auto bytes = static_cast<size_t>(std::countl_one(lead));
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return latin1;
  uint32_t point = lead & (0x7FU >> bytes);
  for (const char follower : text.substr(1, bytes - 1)) {
    if (std::countl_one(static_cast<uint8_t>(follower)) != 1) return latin1;
    point = (point << 6U) | (static_cast<uint8_t>(follower) & 0x3FU);
  }
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  return point < 0x80 || point > 0x10FFFF || surrogate ? latin1 : Character{.point = point, .bytes = bytes};
}

// Compilers and Python alike end a line at LF, CRLF or a lone CR.
std::string_view nth_line(std::string_view text, int number) {
  size_t start = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\n' && text[at] != '\r') continue;
    if (--number == 0) return text.substr(start, at - start);
    if (text.substr(at).starts_with("\r\n")) ++at;
    start = at + 1;
  }
  return number == 1 ? text.substr(start) : std::string_view();
}

}  // namespace

std::string printable(std::string_view text, size_t max_bytes) {
  std::string out;
  while (!text.empty()) {
    if (out.size() >= max_bytes) return out + "...";
    const Character character = first_character(text);
    const bool control = character.point < 0x20 || (character.point >= 0x7F && character.point < 0xA0);
    wire::python::append_utf8(out, control ? ' ' : character.point);
    text.remove_prefix(character.bytes);
  }
  return out;
}

std::string SourceLines::line(const std::string& path, int number) {
  if (number <= 0) return "";
  if (path != path_) {
    path_ = path;
    text_ = os::read_file(path, kMaxFileBytes).text;
    if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
    if (text_.find('\0') != std::string::npos) text_.clear();
  }
  return printable(text::trim(nth_line(text_, number)), kMaxLineBytes);
}

}  // namespace gpuwhy::record
