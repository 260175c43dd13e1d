// Matching of paths and names against fixed lists.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace gpuwhy::wire {

using Patterns = std::initializer_list<std::string_view>;

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool contains_any(std::string_view text, Patterns parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

inline bool starts_with_any(std::string_view text, Patterns starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

inline bool is_any(std::string_view text, Patterns names) {
  return std::ranges::find(names, text) != names.end();
}

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace gpuwhy::wire
