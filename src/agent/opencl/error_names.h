#pragma once

#include <string>

namespace gpuwhy::agent::opencl {

// "CL_OUT_OF_RESOURCES", or "error -9999" for a vendor's own number.
std::string error_name(int status);

}  // namespace gpuwhy::agent::opencl
