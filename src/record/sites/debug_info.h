#pragma once

#include <elfutils/libdw.h>

#include <map>
#include <memory>
#include <vector>

#include "record/sites/address_ranges.h"
#include "record/sites/mapped_elf.h"
#include "record/sites/native_frame.h"

namespace gpuwhy::record {

// The DWARF of one file. This is plain libdw: its higher layer, libdwfl, may ask debuginfod over the network.
class DebugInfo {
 public:
  // The file must outlive this.
  explicit DebugInfo(const MappedElf& file);

  // The calls in progress at an instruction, innermost first. Empty for code built without -g.
  std::vector<NativeFrame> frames(uint64_t address);

 private:
  struct Unit {
    Dwarf_Die lines;
    Dwarf_Die entries;  // the same, unless -gsplit-dwarf put them in a .dwo file
  };

  AddressRanges<Dwarf_Die>& functions(Unit& unit);

  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
  // From the units themselves, since Clang writes no .debug_aranges.
  AddressRanges<Unit> units_;
  std::map<Dwarf_Off, AddressRanges<Dwarf_Die>> functions_;
};

}  // namespace gpuwhy::record
