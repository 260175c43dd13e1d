// What a Python frame says about the work in progress.
#pragma once

#include <string_view>

namespace gpuwhy::record {

bool is_import_machinery(std::string_view file);

// Whether the function is on the stack only while a framework compiles. The wrappers through which compiled
// code is then called lie in the same packages, and don't count.
bool is_compiler(std::string_view file, std::string_view function);

// The package or standard module that a file belongs to. Empty for any other file.
std::string_view package_of(std::string_view file);

}  // namespace gpuwhy::record
