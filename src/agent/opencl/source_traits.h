// What a program's source says about it. Only these traits leave the process, never the source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::agent::opencl {

struct SourceTraits {
  uint64_t hash = 0;
  uint64_t hash_without_numbers = 0;    // equal for sources that differ only in constants pasted into them
  std::vector<std::string> generators;  // functions that make random numbers, or call one that does
};

SourceTraits read_source(std::string_view source);

uint64_t hash_without_numbers(std::string_view text);
// True of "next_random" and "philox4x32", but not of "operand" or "random_access".
bool names_a_generator(std::string_view function);
bool turns_optimisation_off(std::string_view build_options);

}  // namespace gpuwhy::agent::opencl
