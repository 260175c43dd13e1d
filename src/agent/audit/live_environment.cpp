#include "agent/audit/live_environment.h"

#include "agent/audit/bare.h"
#include "agent/audit/dynamic_section.h"

namespace gpuwhy::agent::audit {
namespace {

const link_map* c_library = nullptr;

}  // namespace

void look_for_c_library(const link_map& object) {
  if (equal(base_name(object.l_name), "libc.so.6")) c_library = &object;
}

// Through the library's own pointer to the variable, since the program may hold the copy that is in use.
char* const* live_environment(char* const* original) {
  if (c_library == nullptr) return original;
  for (const Elf64_Rela& relocation : symbol_relocations(*c_library)) {
    if (!equal(symbol_name(*c_library, symbol_of(*c_library, relocation)), "__environ")) continue;
    char** const* variable = *reinterpret_cast<char** const* const*>(c_library->l_addr + relocation.r_offset);
    return variable == nullptr ? original : *variable;
  }
  return original;
}

}  // namespace gpuwhy::agent::audit
