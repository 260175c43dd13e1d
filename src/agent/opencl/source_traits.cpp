#include "agent/opencl/source_traits.h"

#include <functional>
#include <sstream>

#include "agent/opencl/source_tokens.h"

namespace gpuwhy::agent::opencl {

SourceTraits read_source(std::string_view source) {
  // PyOpenCL ends each source that missed its cache with a unique line.
  source = source.substr(0, source.rfind("\n\n__constant int pyopencl_defeat_cache_"));
  return {std::hash<std::string_view>{}(source), hash_without_numbers(source), find_generators(source)};
}

uint64_t hash_without_numbers(std::string_view text) {
  std::string rest;
  for (std::string_view token = next_token(text); !token.empty(); token = next_token(text)) {
    if (!is_digit(token[0]) && token != "-") rest += token;
  }
  return std::hash<std::string>{}(rest);
}

bool turns_optimisation_off(std::string_view build_options) {
  std::istringstream options{std::string(build_options)};
  for (std::string option; options >> option;) {
    if (option == "-cl-opt-disable" || option == "-O0" || option == "-cl-nv-opt-level=0") return true;
  }
  return false;
}

}  // namespace gpuwhy::agent::opencl
