#pragma once

#include <string_view>
#include <vector>

#include "model/libraries.h"

namespace gpuwhy::record {

// The requests in a loader log, in the order first seen. Those that went alike in several processes come
// once. A log that is cut or damaged anywhere gives what was whole.
std::vector<LibraryRequest> parse_loader_log(std::string_view log);

}  // namespace gpuwhy::record
