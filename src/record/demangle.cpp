#include "record/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace gpuwhy::record {

std::string demangle(std::string_view name) {
  std::string symbol(name);
  // The demangler also takes types, and would turn a kernel called "f" into "float".
  if (!name.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : symbol;
}

}  // namespace gpuwhy::record
