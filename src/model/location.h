#pragma once

#include <compare>
#include <string>

namespace gpuwhy {

// A place in the user's program. Without debug information only the function is known.
struct Location {
  std::string file;
  int line = 0;
  std::string function;
  std::string source;  // the text of the line, where the file could be read

  [[nodiscard]] bool known() const { return !file.empty() || !function.empty(); }
  auto operator<=>(const Location&) const = default;
};

// "train.py:31", "solve()" or "an unknown line", for use inside a sentence.
std::string describe(const Location& location);

}  // namespace gpuwhy
