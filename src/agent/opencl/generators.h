// Finds the random number generators in a program's source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::agent::opencl {

// A function that makes random numbers, or calls one that does.
struct Generator {
  std::string name;
  bool saves_state = false;  // it may leave its state in a buffer, for the next launch to go on from
};

std::vector<Generator> find_generators(std::string_view source);

// True of "next_random" and "philox4x32", but not of "operand", "random_access" or "pcg_solve".
bool names_a_generator(std::string_view function);

}  // namespace gpuwhy::agent::opencl
