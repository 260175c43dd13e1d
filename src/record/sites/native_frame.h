#pragma once

#include <cstdint>
#include <string>

namespace gpuwhy::record {

// One call on a native stack, inlined or not. Whatever the module does not tell is empty.
struct NativeFrame {
  std::string module;    // its file's name
  uint64_t address = 0;  // the return address
  std::string symbol;    // as the linker knows the function
  std::string name;      // as the source does; this and the rest need debug information
  std::string file;
  int line = 0;
};

}  // namespace gpuwhy::record
