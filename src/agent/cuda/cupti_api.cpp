#include "agent/cuda/cupti_api.h"

#include <link.h>
#include <sys/stat.h>

#include "agent/cuda/bind.h"
#include "agent/cuda/cupti_search.h"
#include "agent/cuda/loaded_objects.h"

namespace gpuwhy::agent::cuda {
namespace {

bool is_regular_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

void* open_cupti(int driver_major) {
  const CuptiSearch search = search_in_this_process(driver_major);
  for (const std::string& path : search.loaded_libraries) {
    if (is_library(path, "libcupti")) return dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  }
  for (const std::string& path : cupti_candidates(search)) {
    if (path.find('/') != std::string::npos && !is_regular_file(path)) continue;
    if (void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL)) return library;
  }
  return nullptr;
}

// CUPTI numbered its releases 1 to 28 up to CUDA 12.9, and after the toolkit from then on. Both 11.8 and
// 12.0 answer 18, and have the same layouts.
int major_of(uint32_t version) {
  if (version >= 130000) return static_cast<int>(version / 10000);
  return version >= 18 ? 12 : 11;
}

bool bind_all(CuptiApi& api) {
  void* library = api.library;
  return bind(library, "cuptiGetVersion", api.get_version) &&
         bind(library, "cuptiGetResultString", api.result_string) &&
         bind(library, "cuptiGetTimestamp", api.timestamp) &&
         bind(library, "cuptiGetCallbackName", api.callback_name) &&
         bind(library, "cuptiSubscribe", api.subscribe) &&
         bind(library, "cuptiUnsubscribe", api.unsubscribe) &&
         bind(library, "cuptiEnableCallback", api.enable_callback) &&
         bind(library, "cuptiActivityRegisterCallbacks", api.register_buffers) &&
         bind(library, "cuptiActivityEnable", api.enable_activity) &&
         bind(library, "cuptiActivityDisable", api.disable_activity) &&
         bind(library, "cuptiActivityFlushAll", api.flush) &&
         bind(library, "cuptiActivityGetNextRecord", api.next_record) &&
         bind(library, "cuptiActivityGetNumDroppedRecords", api.dropped_records);
}

}  // namespace

std::string CuptiApi::load(int driver_major) {
  library = open_cupti(driver_major);
  if (library == nullptr) {
    if (driver_major < kOldestCuptiMajor) return "the driver is older than CUDA 12";
    const bool for_13 = driver_major >= 13;
    return std::string(
               "NVIDIA's tracing library, CUPTI, was not found. It comes with the CUDA toolkit (set "
               "CUDA_HOME), or with: pip install ") +
           (for_13 ? "nvidia-cuda-cupti" : "nvidia-cuda-cupti-cu12");
  }
  const link_map* object = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&object)) == 0) path = object->l_name;
  uint32_t version = 0;
  if (!bind_all(*this) || get_version(&version) != CUPTI_SUCCESS) return path + " is not a whole CUPTI";
  const int major = major_of(version);
  if (major < kOldestCuptiMajor || major > kNewestCuptiMajor) {
    return path + " is from CUDA " + std::to_string(major) + ", whose records this gpuwhy can't read";
  }
  return {};
}

std::string CuptiApi::describe(CUptiResult result) const {
  const char* name = nullptr;
  result_string(result, &name);
  return path + " answered " + (name == nullptr ? std::to_string(result) : name);
}

}  // namespace gpuwhy::agent::cuda
