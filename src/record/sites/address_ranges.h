#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gpuwhy::record {

// Finds what covers an address. Fill it, then look things up.
template <typename Value>
class AddressRanges {
 public:
  void add(uint64_t start, uint64_t end, const Value& value) {
    // The linker leaves the ranges of code that it discarded at zero.
    if (start == 0 || start >= end) return;
    ranges_.push_back({start, end, value});
    sorted_ = false;
  }

  Value* find(uint64_t address) {
    if (!sorted_) {
      // Every unit that uses an inline function claims it, but the linker kept the first one's code.
      std::ranges::stable_sort(ranges_, {}, &Range::start);
      ranges_.erase(std::ranges::unique(ranges_, {}, &Range::start).begin(), ranges_.end());
      sorted_ = true;
    }
    const auto after = std::ranges::upper_bound(ranges_, address, {}, &Range::start);
    return after != ranges_.begin() && address < std::prev(after)->end ? &std::prev(after)->value : nullptr;
  }

 private:
  struct Range {
    uint64_t start;
    uint64_t end;
    Value value;
  };

  std::vector<Range> ranges_;
  bool sorted_ = true;
};

}  // namespace gpuwhy::record
