#pragma once

#include <string>

#include "model/location.h"
#include "wire/record.h"

namespace gpuwhy::record {

// Turns the ids in one channel's records into text and places. Folders keep ids, and ask only when a
// summary is made, since resolving a native site reads debug information.
class Names {
 public:
  Names() = default;
  Names(const Names&) = delete;
  Names& operator=(const Names&) = delete;
  virtual ~Names() = default;

  [[nodiscard]] virtual std::string text(wire::StringId id) const = 0;
  // Several native sites can lead to one line.
  [[nodiscard]] virtual Location location(wire::StringId site) const = 0;
};

}  // namespace gpuwhy::record
