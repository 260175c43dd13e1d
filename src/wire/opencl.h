#pragma once

#include <string_view>

namespace gpuwhy::wire {

inline constexpr std::string_view kOpenClAgentName = "libgpuwhy_opencl.so";
// A copy of the user's own OCL_ICD_FILENAMES, since NVIDIA's loader cuts the original up as it reads it.
inline constexpr const char* kOpenClDriversVariable = "GPUWHY_OPENCL_DRIVERS";

}  // namespace gpuwhy::wire
