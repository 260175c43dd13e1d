#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/libraries.h"

namespace gpuwhy::record {

// Each list is in the order first seen, and what went alike in several processes comes once.
struct LoaderLog {
  std::vector<LibraryRequest> requests;
  std::vector<std::optional<std::string>> visible_devices;  // the last value in each process
};

// A log that is cut or damaged anywhere gives what was whole.
LoaderLog parse_loader_log(std::string_view log);

}  // namespace gpuwhy::record
