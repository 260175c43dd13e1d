// Turns a cause's fix into one that can be pasted here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/facts.h"

namespace gpuwhy::rules {

// A word of a fix, such as "<file>", and what takes its place, quoted for the shell.
struct Blank {
  std::string_view name;
  std::string value;
};

std::string filled_fix(std::string_view id, const std::vector<std::string>& keys,
                       const std::vector<Blank>& blanks);

// The keys of the fixes that suit this machine, the most fitting first.
std::vector<std::string> platform_keys(const Facts& machine);

std::string folder_of(const std::string& path);

}  // namespace gpuwhy::rules
