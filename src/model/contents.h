// What hashes of a sample of the copies showed. The data itself never leaves the program.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/location.h"

namespace gpuwhy {

// Downloads whose very bytes were then uploaded again.
struct RoundTrip {
  Location down;
  Location up;
  uint64_t bytes = 0;     // in the latest
  uint64_t checked = 0;   // downloads from that line that were hashed
  uint64_t returned = 0;  // of those
};

// What was read back after the launches of a kernel that draws random numbers.
struct GeneratorOutput {
  std::string kernel;
  Location launched_at;
  Location read_at;
  uint64_t bytes = 0;
  uint64_t checked = 0;  // launches
  bool varies = false;
  std::string first_hash;
};

struct Contents {
  std::vector<RoundTrip> round_trips;
  std::vector<GeneratorOutput> generator_outputs;
};

}  // namespace gpuwhy
