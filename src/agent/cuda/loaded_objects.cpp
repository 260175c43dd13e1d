#include "agent/cuda/loaded_objects.h"

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

namespace gpuwhy::agent::cuda {

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* found) {
        const std::string_view path = object->dlpi_name == nullptr ? "" : object->dlpi_name;
        if (!path.empty()) static_cast<std::vector<std::string>*>(found)->emplace_back(path);
        return 0;
      },
      &paths);
  return paths;
}

bool is_library(std::string_view path, std::string_view name) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return file.starts_with(name) && file.find_first_of(".-", name.size()) == name.size();
}

bool called_from(std::string_view name) {
  struct Search {
    std::string_view name;
    bool found = false;
    int frames_left = 32;
  } search{name};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* state) {
        auto& [wanted, found, frames_left] = *static_cast<Search*>(state);
        Dl_info object{};
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as integers
        found = dladdr(reinterpret_cast<void*>(_Unwind_GetIP(frame)), &object) != 0 &&
                object.dli_fname != nullptr && is_library(object.dli_fname, wanted);
        return found || --frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &search);
  return search.found;
}

}  // namespace gpuwhy::agent::cuda
