// The second way in, for loaders that ignore layers, as the CUDA toolkit's does. They take us for a driver.
// We patch the tables of the real ones and report no platform of our own, so the program's list does not
// change.
//
// ocl-icd skips a driver that offers no clGetPlatformInfo, so there the layer alone is at work.
#include <dirent.h>
#include <dlfcn.h>

#include <cstdlib>
#include <fstream>
#include <memory>
#include <sstream>
#include <string_view>
#include <vector>

#include "agent/opencl/agent.h"
#include "agent/opencl/table_patch.h"
#include "wire/opencl.h"

namespace gpuwhy::agent::opencl {
namespace {

using ListPlatforms = decltype(Api::clGetPlatformIDs);
constexpr const char* kListPlatformsName = "clIcdGetPlatformIDsKHR";

std::string variable(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

std::vector<std::string> drivers_in_folder(const std::string& folder) {
  std::vector<std::string> drivers;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  if (!listing) return drivers;
  while (const dirent* entry = readdir(listing.get())) {
    if (!std::string_view(entry->d_name).ends_with(".icd")) continue;
    std::ifstream file(folder + "/" + entry->d_name);
    if (std::string driver; std::getline(file, driver)) drivers.push_back(driver);
  }
  return drivers;
}

void patch_driver(const std::string& name, int open_flags, ListPlatforms loader_platforms) {
  if (name.empty() || name.ends_with(wire::kOpenClAgentName)) return;
  void* driver = dlopen(name.c_str(), open_flags);
  if (driver == nullptr) return;
  const auto find = reinterpret_cast<void* (*)(const char*)>(dlsym(driver, "clGetExtensionFunctionAddress"));
  const auto list = reinterpret_cast<ListPlatforms>(find == nullptr ? nullptr : find(kListPlatformsName));
  cl_uint count = 0;
  if (list == nullptr || list(0, nullptr, &count) != CL_SUCCESS || count == 0) return;
  std::vector<cl_platform_id> platforms(count);
  if (list(count, platforms.data(), nullptr) != CL_SUCCESS) return;
  for (cl_platform_id platform : platforms) {
    if (platform == nullptr || patch_table(platform, loader_platforms)) continue;
    if (Agent* agent = Agent::start())
      agent->go_blind("the dispatch table of " + name + " could not be changed");
  }
}

// Only the loader knows the order in which the program sees the platforms.
ListPlatforms platforms_of_loader(void* address_in_loader) {
  Dl_info library{};
  if (dladdr(address_in_loader, &library) == 0) return nullptr;
  void* loader = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  return reinterpret_cast<ListPlatforms>(loader == nullptr ? nullptr : dlsym(loader, "clGetPlatformIDs"));
}

cl_int list_no_platforms(cl_uint /*room*/, cl_platform_id* /*platforms*/, cl_uint* count_out) {
  void* caller = __builtin_return_address(0);
  guarded([caller] {
    const ListPlatforms loader_platforms = platforms_of_loader(caller);
    // We come last in OCL_ICD_FILENAMES, so the loader has opened those of its drivers that it can.
    std::istringstream listed(variable(wire::kOpenClDriversVariable, ""));
    for (std::string name; std::getline(listed, name, ':');) {
      patch_driver(name, RTLD_NOW | RTLD_NOLOAD, loader_platforms);
    }
    for (const std::string& name : drivers_in_folder(variable("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"))) {
      patch_driver(name, RTLD_NOW, loader_platforms);
    }
    dlerror();
  });
  if (count_out != nullptr) *count_out = 0;
  return CL_PLATFORM_NOT_FOUND_KHR;
}

}  // namespace
}  // namespace gpuwhy::agent::opencl

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  namespace opencl = gpuwhy::agent::opencl;
  const bool known = name != nullptr && std::strcmp(name, opencl::kListPlatformsName) == 0;
  return known ? reinterpret_cast<void*>(opencl::list_no_platforms) : nullptr;
}
