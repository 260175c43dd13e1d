#include "model/location.h"

#include "model/text.h"

namespace gpuwhy {

std::string describe(const Location& location) {
  if (!location.file.empty()) return text::format("{}:{}", text::base_name(location.file), location.line);
  if (location.function.empty()) return "an unknown line";
  return location.function.ends_with(')') ? location.function : location.function + "()";
}

}  // namespace gpuwhy
