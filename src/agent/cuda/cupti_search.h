#pragma once

#include <string>
#include <vector>

namespace gpuwhy::agent::cuda {

struct CuptiSearch {
  std::vector<std::string> loaded_libraries;
  std::vector<std::string> prefixes;  // of Python environments and toolkits, the likeliest first
  std::string own_folder;
  int driver_major = 0;  // of the newest CUDA that the driver supports
};

// The places where a CUPTI that suits the driver may be, the best first. A name without a slash is for the
// loader to find.
//
// The program's own packages lead, because a program that loads CUPTI later, by name, gets the copy we chose.
std::vector<std::string> cupti_candidates(const CuptiSearch& search);

CuptiSearch search_in_this_process(int driver_major);

}  // namespace gpuwhy::agent::cuda
