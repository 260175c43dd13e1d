#include "agent/opencl/table_patch.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <fstream>
#include <mutex>
#include <sstream>
#include <vector>

#include "agent/opencl/route.h"

namespace gpuwhy::agent::opencl {
namespace {

// A driver's table ends with the functions of its own version; what follows it is other data.
size_t table_entries(const Api& table, cl_platform_id platform) {
  const std::string version = query_text(table.clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  size_t end = offsetof(Api, clSetEventCallback);
  if (version >= "OpenCL 1.1") end = offsetof(Api, clCreateSubDevicesEXT);
  if (version >= "OpenCL 1.2") end = offsetof(Api, clGetDeviceIDsFromD3D11KHR);
  if (version >= "OpenCL 2.0") end = offsetof(Api, clGetKernelSubGroupInfoKHR);
  if (version >= "OpenCL 2.1") end = offsetof(Api, clSetProgramReleaseCallback);
  if (version >= "OpenCL 3.0") end = sizeof(Api);
  return end / sizeof(void*);
}

// Makes the pages of a range writable, and puts their protection back afterwards.
class WritablePages {
 public:
  WritablePages(const void* start, size_t bytes) {
    const auto page_bytes = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
    const auto end = reinterpret_cast<uintptr_t>(start) + bytes;
    uintptr_t next = reinterpret_cast<uintptr_t>(start) / page_bytes * page_bytes;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; next < end && std::getline(maps, line);) {
      uintptr_t low = 0;
      uintptr_t high = 0;
      char dash = 0;
      std::string rights;
      std::istringstream(line) >> std::hex >> low >> dash >> high >> rights;
      if (next < low || next >= high || rights.size() < 3) continue;
      const Span span{reinterpret_cast<void*>(next), std::min(high, end) - next,
                      PROT_READ | (rights[2] == 'x' ? PROT_EXEC : 0)};
      if (rights[1] != 'w') {
        if (mprotect(span.start, span.bytes, span.protection | PROT_WRITE) != 0) return;
        changed_.push_back(span);
      }
      next = high;
    }
    whole_ = next >= end;
  }
  WritablePages(const WritablePages&) = delete;
  WritablePages& operator=(const WritablePages&) = delete;
  ~WritablePages() {
    for (const Span& span : changed_) mprotect(span.start, span.bytes, span.protection);
  }

  explicit operator bool() const { return whole_; }

 private:
  struct Span {
    void* start;
    size_t bytes;
    int protection;
  };
  std::vector<Span> changed_;
  bool whole_ = false;
};

}  // namespace

bool patch_table(cl_platform_id platform, decltype(Api::clGetPlatformIDs) loader_platforms) {
  static std::mutex mutex;
  static std::array<const Api*, kMaxRoutes> patched{};
  const std::scoped_lock lock(mutex);

  Api* table = *reinterpret_cast<Api**>(platform);
  if (table == nullptr || std::ranges::count(patched, table) > 0) return true;
  if (table->clGetPlatformInfo == nullptr) return false;
  const size_t entries = table_entries(*table, platform);
  const WritablePages writable(table, entries * sizeof(void*));
  const Route* route = writable ? add_route(table, entries, false, loader_platforms) : nullptr;
  if (route == nullptr) return false;
  patched.at(route - routes.data()) = table;

  const auto* hooks = reinterpret_cast<void* const*>(&route->hooks);
  auto* slots = reinterpret_cast<void**>(table);
  for (size_t i = 0; i < entries; ++i) {
    // Another loader's threads may be calling through the table.
    if (hooks[i] != nullptr) std::atomic_ref(slots[i]).store(hooks[i], std::memory_order_release);
  }
  return true;
}

}  // namespace gpuwhy::agent::opencl
