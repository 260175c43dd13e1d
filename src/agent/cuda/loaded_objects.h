#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::agent::cuda {

// The paths of the shared libraries in this process.
std::vector<std::string> loaded_libraries();

// Whether the file's name starts like this: "libcupti" matches libcupti.so.12 and a wheel's libcupti-3f2a.so.
bool is_library(std::string_view path, std::string_view name);

// Whether the calling thread came here through that library.
bool called_from(std::string_view name);

}  // namespace gpuwhy::agent::cuda
