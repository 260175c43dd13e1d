#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/location.h"

namespace gpuwhy {

enum class Severity : uint8_t { kError, kWarning, kNote };
enum class Certainty : uint8_t { kProved, kLikely, kPossible };

struct Finding {
  std::string id;
  Severity severity = Severity::kWarning;
  Certainty certainty = Certainty::kLikely;
  std::string title;
  std::vector<std::string> evidence;
  std::string fix;
  Location where;
  std::optional<double> seconds;  // what the fix would win back
};

// Something that could not be observed. Unseen is not healthy.
struct Unseen {
  std::string what;
  std::string why;

  bool operator==(const Unseen&) const = default;
};

}  // namespace gpuwhy
