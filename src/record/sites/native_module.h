#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "record/sites/debug_info.h"

namespace gpuwhy::record {

// A program or shared library of the user's, with its symbols and whatever debug information it has.
class NativeModule {
 public:
  explicit NativeModule(const std::string& path);

  // The calls in progress at a return address, innermost first. There is always at least one.
  std::vector<NativeFrame> frames(uint64_t return_address);

 private:
  [[nodiscard]] const MappedElf& described_file() const {
    return debug_file_.get() != nullptr ? debug_file_ : file_;
  }

  std::string name_;
  MappedElf file_;
  MappedElf debug_file_;  // the one that .gnu_debuglink names
  DebugInfo debug_info_;
  AddressRanges<const char*> symbols_;
  std::unordered_map<uint64_t, std::vector<NativeFrame>> known_;
};

}  // namespace gpuwhy::record
