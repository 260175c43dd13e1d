#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gpuwhy::agent {

// Whether a shared library is ours, the system's, a GPU vendor's or a framework's, rather than the user's.
bool is_foreign_library(std::string_view path, bool in_python);

// The site of a stack of return addresses, less those in foreign libraries. Empty when none is left.
std::string native_site(std::span<const uintptr_t> addresses);

}  // namespace gpuwhy::agent
