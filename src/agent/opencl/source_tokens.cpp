#include "agent/opencl/source_tokens.h"

#include <algorithm>

namespace gpuwhy::agent::opencl {

std::string_view next_token(std::string_view& text) {
  while (!text.empty()) {
    size_t skip = 0;
    if (text.starts_with("//")) skip = text.find('\n');
    if (text.starts_with("/*")) skip = std::min(text.find("*/", 2), text.size()) + 2;
    if (text.starts_with("\\\n")) skip = 2;
    if (text[0] == ' ' || text[0] == '\t' || text[0] == '\r') skip = 1;
    if (skip == 0) break;
    text.remove_prefix(std::min(skip, text.size()));
  }
  size_t length = std::min<size_t>(1, text.size());
  if (length > 0 && in_name(text[0])) {
    while (length < text.size() && (in_name(text[length]) || (is_digit(text[0]) && text[length] == '.')))
      ++length;
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

}  // namespace gpuwhy::agent::opencl
