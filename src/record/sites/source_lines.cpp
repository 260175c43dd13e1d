#include "record/sites/source_lines.h"

#include "model/encoding.h"
#include "model/text.h"
#include "os/files.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxFileBytes = 8U << 20U;
constexpr size_t kMaxLineBytes = 200;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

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
    const char32_t character = take_any_character(text);
    append_character(out, character < 0x20 || (character >= 0x7F && character < 0xA0) ? ' ' : character);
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
  std::string quoted = printable(text::trim(nth_line(text_, number)), kMaxLineBytes);
  if (quoted.size() < kMaxLineBytes) return quoted;
  // Between words, since the first half of a password or a token would not be recognised and masked.
  return quoted.substr(0, quoted.find_last_of(" \"'(") + 1) + "...";
}

}  // namespace gpuwhy::record
