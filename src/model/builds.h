// The programs that were compiled at run time, and what the compiler said.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/location.h"

namespace gpuwhy {

struct BuildCost {
  uint64_t count = 0;
  double seconds = 0;
};

// One line's successful builds of a source that was built before, once kernels had begun to run.
struct Rebuilds {
  Location where;
  BuildCost same;         // the same source and options, in the same context
  BuildCost new_context;  // the same, but for the first time in their context
  BuildCost new_numbers;  // the same but for numbers in the source or the options
  double last_s = 0;      // when the last ended, since the run began
};

// A build that failed, or that the compiler had something to say about.
struct BuildMessage {
  Location where;
  int status = 0;
  std::string options;
  std::string log;
  uint64_t count = 0;
  bool built_after = false;     // a later build succeeded
  bool launched_after = false;  // kernels were launched later
};

// A kernel that ran with optimisation off.
struct DebugKernel {
  std::string name;
  Location built_at;
  std::string options;
  double share = 1;  // of the time of all kernels of this name
};

struct Builds {
  std::vector<Rebuilds> rebuilds;
  std::vector<BuildMessage> messages;
  std::vector<DebugKernel> debug_kernels;
};

}  // namespace gpuwhy
