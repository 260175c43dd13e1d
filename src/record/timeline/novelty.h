// Tells what a program does once, such as warming up or loading a model, from what its steps repeat.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "record/timeline/step.h"

namespace gpuwhy::record {

class Novelty {
 public:
  // Takes the work in the order that it started. True for a kernel's first run, and for a copy whose line has
  // not yet shown that it is in a loop.
  bool is_new(const Work& work);

  // Lines whose copies looked like a loop's, but ended before the real work began. Loading a model does that
  // when each tensor passes through one buffer, or is converted by a kernel.
  [[nodiscard]] std::vector<wire::StringId> loading_sites(uint64_t first_work_ns,
                                                          uint64_t last_work_ns) const;

 private:
  struct CopyLine {
    uint64_t passes = 0;  // copies with a known kernel since the one before
    uint64_t small_copies = 0;
    // As of its latest copy:
    uint64_t known_runs = 0;
    size_t kernel_kinds = 0;
    uint64_t time_ns = 0;
  };

  bool is_new_copy(const Work& copy);

  std::unordered_set<wire::StringId> kernels_;
  uint64_t known_runs_ = 0;  // of kernels that had run before
  std::unordered_set<uint64_t> copies_;
  std::unordered_map<wire::StringId, CopyLine> copy_lines_;
};

}  // namespace gpuwhy::record
