#include "record/sites/debug_info.h"

#include <dwarf.h>

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxNesting = 256;
constexpr size_t kUnitsInMemory = 16;

template <typename Value>
void add_ranges(Dwarf_Die& entry, const Value& value, AddressRanges<Value>& ranges) {
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (ptrdiff_t at = 0; (at = dwarf_ranges(&entry, at, &base, &start, &end)) > 0;)
    ranges.add(start, end, value);
}

std::vector<Dwarf_Die> children(Dwarf_Die& parent) {
  std::vector<Dwarf_Die> found;
  Dwarf_Die child{};
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child))
    found.push_back(child);
  return found;
}

// The function, then each call inlined into it that covers the address.
std::vector<Dwarf_Die> inline_chain(Dwarf_Die scope, uint64_t address) {
  std::vector<Dwarf_Die> chain{scope};
  for (size_t depth = 0; depth < kMaxNesting; ++depth) {
    std::vector<Dwarf_Die> inside = children(scope);
    const auto next =
        std::ranges::find_if(inside, [&](Dwarf_Die& child) { return dwarf_haspc(&child, address) > 0; });
    if (next == inside.end()) break;
    scope = *next;
    if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) chain.push_back(scope);
  }
  return chain;
}

std::string text_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute{};
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, name, &attribute));
  return text != nullptr ? text : "";
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute{};
  Dwarf_Word number = 0;
  return dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number) == 0 ? number : 0;
}

std::string full_path(Dwarf_Die& unit, const char* file) {
  if (file == nullptr) return "";
  const std::string folder = *file == '/' ? "" : text_of(unit, DW_AT_comp_dir);
  return folder.starts_with('/') ? folder + "/" + file : file;
}

// The caller's frame, as far as the record of an inlined call tells it.
NativeFrame caller_of(Dwarf_Die& unit, Dwarf_Die& call) {
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
  return {.file = full_path(unit, dwarf_filesrc(files, number_of(call, DW_AT_call_file), nullptr, nullptr)),
          .line = static_cast<int>(number_of(call, DW_AT_call_line))};
}

}  // namespace

DebugInfo::DebugInfo(const MappedElf& file)
    : dwarf_(file.get() != nullptr ? dwarf_begin_elf(file.get(), DWARF_C_READ, nullptr) : nullptr,
             dwarf_end) {
  Dwarf_CU* position = nullptr;
  uint8_t type = 0;
  Unit unit{};
  size_t seen = 0;
  while (dwarf_get_units(dwarf_.get(), position, &position, nullptr, &type, &unit.lines, &unit.entries) ==
         0) {
    if (type != DW_UT_skeleton || unit.entries.addr == nullptr) unit.entries = unit.lines;
    if (type == DW_UT_compile || type == DW_UT_skeleton) add_ranges(unit.lines, unit, units_);
    if (++seen % kUnitsInMemory == 0) file.release_pages();
  }
}

std::vector<NativeFrame> DebugInfo::frames(uint64_t address) {
  Unit* unit = units_.find(address);
  Dwarf_Line* row = unit != nullptr ? dwarf_getsrc_die(&unit->lines, address) : nullptr;
  if (row == nullptr) return {};
  NativeFrame frame{.file = full_path(unit->lines, dwarf_linesrc(row, nullptr, nullptr))};
  dwarf_lineno(row, &frame.line);
  const Dwarf_Die* function = functions(*unit).find(address);
  if (function == nullptr) return {frame};

  std::vector<NativeFrame> found;
  for (std::vector<Dwarf_Die> chain = inline_chain(*function, address); !chain.empty(); chain.pop_back()) {
    frame.name = text_of(chain.back(), DW_AT_name);
    frame.symbol = text_of(chain.back(), DW_AT_linkage_name);
    found.push_back(frame);
    frame = caller_of(unit->lines, chain.back());
  }
  return found;
}

// Functions lie inside namespaces, classes and, as lambdas and OpenMP regions do, other functions.
AddressRanges<Dwarf_Die>& DebugInfo::functions(Unit& unit) {
  const auto [entry, is_new] = functions_.try_emplace(dwarf_dieoffset(&unit.lines));
  std::vector<Dwarf_Die> pending;
  if (is_new) pending.push_back(unit.entries);
  while (!pending.empty()) {
    Dwarf_Die scope = pending.back();
    pending.pop_back();
    if (dwarf_tag(&scope) == DW_TAG_subprogram) add_ranges(scope, scope, entry->second);
    for (Dwarf_Die& child : children(scope)) {
      const int tag = dwarf_tag(&child);
      if (tag == DW_TAG_subprogram || (tag != DW_TAG_inlined_subroutine && dwarf_haschildren(&child) > 0))
        pending.push_back(child);
    }
  }
  return entry->second;
}

}  // namespace gpuwhy::record
