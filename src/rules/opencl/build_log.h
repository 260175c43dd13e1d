#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::rules {

// The log's messages of one level ("error" or "warning"), each once, as "line 3, column 5: what is wrong".
// Drivers name a temporary file, which is left out. Messages in no known form are kept as they are.
std::vector<std::string> log_messages(std::string_view log, std::string_view level);

}  // namespace gpuwhy::rules
