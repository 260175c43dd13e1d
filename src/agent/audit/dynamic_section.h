// Reads the tables of an object that the loader has mapped.
#pragma once

#include <link.h>

#include <span>

namespace gpuwhy::agent::audit {

inline Elf64_Xword dynamic_value(const link_map& object, Elf64_Sxword tag) {
  for (const Elf64_Dyn* entry = object.l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

// The loader has already moved these addresses, unless the section is read-only.
template <typename Entry>
const Entry* dynamic_table(const link_map& object, Elf64_Sxword tag) {
  const Elf64_Addr address = dynamic_value(object, tag);
  return reinterpret_cast<const Entry*>(address < object.l_addr ? address + object.l_addr : address);
}

// Less the relative ones, which are most and come first.
inline std::span<const Elf64_Rela> symbol_relocations(const link_map& object) {
  const size_t count = dynamic_value(object, DT_RELASZ) / sizeof(Elf64_Rela);
  const size_t relative = dynamic_value(object, DT_RELACOUNT);
  if (count <= relative) return {};
  return {dynamic_table<Elf64_Rela>(object, DT_RELA) + relative, count - relative};
}

inline const Elf64_Sym& symbol_of(const link_map& object, const Elf64_Rela& relocation) {
  return dynamic_table<Elf64_Sym>(object, DT_SYMTAB)[ELF64_R_SYM(relocation.r_info)];
}

inline const char* symbol_name(const link_map& object, const Elf64_Sym& symbol) {
  return dynamic_table<char>(object, DT_STRTAB) + symbol.st_name;
}

}  // namespace gpuwhy::agent::audit
