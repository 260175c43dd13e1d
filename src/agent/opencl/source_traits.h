// What a program's source says about it. Only these traits leave the process, never the source.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "agent/opencl/generators.h"

namespace gpuwhy::agent::opencl {

struct SourceTraits {
  uint64_t hash = 0;
  uint64_t hash_without_numbers = 0;  // equal for sources that differ only in constants pasted into them
  std::vector<Generator> generators;
};

SourceTraits read_source(std::string_view source);

uint64_t hash_without_numbers(std::string_view text);
bool turns_optimisation_off(std::string_view build_options);

}  // namespace gpuwhy::agent::opencl
