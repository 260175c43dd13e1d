#pragma once

#include <string>
#include <string_view>

namespace gpuwhy::record {

// "scale(float*, int)" for "_Z5scalePfi". Any other name comes back as it is.
std::string demangle(std::string_view name);

}  // namespace gpuwhy::record
