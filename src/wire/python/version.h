// Which CPython a process runs. `symbol(name)` gives the address of an exported symbol, or zero.
#pragma once

#include "wire/python/layouts.h"
#include "wire/python/memory.h"

namespace gpuwhy::wire::python {

// The 12 of 3.12. Zero before 3.9, and for alphas and betas, whose structures still change.
int minor_version(Memory auto& memory, const auto& symbol) {
  if (const Address address = symbol("Py_Version")) {
    constexpr uint32_t kCandidate = 0xC;
    const auto version = read<uint32_t>(memory, address);
    const bool settled = version >> 24U == 3 && ((version >> 4U) & 0xFU) >= kCandidate;
    return settled ? static_cast<int>((version >> 16U) & 0xFFU) : 0;
  }
  // Py_Version came with 3.11. Before it, a release is known by a function that it was the first to export.
  if (symbol("Py_NewRef") != 0) return 10;
  return symbol("PyFrame_GetCode") != 0 ? 9 : 0;
}

// Null for a build that we don't know. The size of a code object tells free-threaded builds from the others,
// and turns away those with another object header (Py_TRACE_REFS, 32 bits).
const Layout* find_layout(Memory auto& memory, const auto& symbol) {
  const Address code_type = symbol("PyCode_Type");
  if (code_type == 0) return nullptr;
  const int minor = minor_version(memory, symbol);
  for (const Layout& layout : kLayouts) {
    if (layout.minor == minor &&
        read<uint64_t>(memory, code_type + layout.type_basic_size) == layout.code_size)
      return &layout;
  }
  return nullptr;
}

}  // namespace gpuwhy::wire::python
