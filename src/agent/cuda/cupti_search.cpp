#include "agent/cuda/cupti_search.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

#include "agent/cuda/cupti_api.h"
#include "agent/cuda/loaded_objects.h"

namespace gpuwhy::agent::cuda {
namespace {

std::string parent(const std::string& path) { return path.substr(0, path.rfind('/')); }

void add(std::vector<std::string>& list, const std::string& entry) {
  if (std::ranges::find(list, entry) == list.end()) list.push_back(entry);
}

std::vector<std::string> folders(const CuptiSearch& search) {
  std::vector<std::string> found;
  for (const std::string& library : search.loaded_libraries) {
    const std::string_view marker = "-packages/";
    if (const size_t at = library.rfind(marker); at != std::string::npos) {
      const std::string packages = library.substr(0, at + marker.size());
      add(found, packages + "nvidia/cu13/lib");
      add(found, packages + "nvidia/cuda_cupti/lib");
    }
  }
  std::vector<std::string> prefixes;
  for (const std::string& library : search.loaded_libraries) {
    if (!is_library(library, "libcudart")) continue;
    add(found, parent(library));
    prefixes.push_back(parent(parent(library)));
  }
  prefixes.insert(prefixes.end(), search.prefixes.begin(), search.prefixes.end());
  for (const std::string& prefix : prefixes) {
    for (const char* folder : {"/lib64", "/lib", "/extras/CUPTI/lib64"}) add(found, prefix + folder);
  }
  return found;
}

}  // namespace

std::vector<std::string> cupti_candidates(const CuptiSearch& search) {
  std::vector<std::string> candidates;
  const auto add_in = [&](const std::string& folder) {
    for (int major = std::min(search.driver_major, kNewestCuptiMajor); major >= kOldestCuptiMajor; --major) {
      add(candidates, folder + "libcupti.so." + std::to_string(major));
    }
  };
  for (const std::string& folder : folders(search)) add_in(folder + "/");
  add_in("");
  if (!search.own_folder.empty()) add_in(search.own_folder + "/cupti/");
  return candidates;
}

CuptiSearch search_in_this_process(int driver_major) {
  CuptiSearch search{.loaded_libraries = loaded_libraries(), .driver_major = driver_major};
  for (const std::string& library : search.loaded_libraries) {
    if (is_library(library, "libgpuwhy_cuda")) search.own_folder = parent(library);
  }
  std::array<char, PATH_MAX> program{};
  if (readlink("/proc/self/exe", program.data(), program.size() - 1) > 0) {
    const std::string prefix = parent(parent(program.data()));
    // The system's folders hold whatever they hold; the loader knows them better.
    if (!prefix.empty() && prefix != "/usr") search.prefixes.push_back(prefix);
  }
  for (const char* variable : {"CONDA_PREFIX", "CUDA_HOME", "CUDA_PATH"}) {
    const char* prefix = std::getenv(variable);
    if (prefix != nullptr && prefix[0] == '/') search.prefixes.emplace_back(prefix);
  }
  search.prefixes.emplace_back("/usr/local/cuda");
  search.prefixes.emplace_back("/opt/cuda");
  return search;
}

}  // namespace gpuwhy::agent::cuda
