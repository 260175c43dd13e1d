// The GPU libraries that a program asked the dynamic loader for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy {

enum class LibraryState : uint8_t {
  kAbsent,
  // The loader passes over these, and tries the next place.
  kDanglingLink,
  kUnreadable,
  kWrongArchitecture,
  // These end its search with an error, a crash or a hang, even when a good copy follows.
  kEmpty,
  kCutShort,
  kText,
  kNotALibrary,
  kNotAFile,
  // These load.
  kStub,
  kGood,
};

// What lies at a path where the loader looked.
struct LibraryFile {
  std::string path;
  LibraryState state = LibraryState::kAbsent;
  std::string target;  // where it leads, if it is a link
  uint64_t bytes = 0;
  uint64_t expected_bytes = 0;  // for a file that is cut short, the least that its headers call for

  [[nodiscard]] bool loads() const { return state == LibraryState::kGood || state == LibraryState::kStub; }
  [[nodiscard]] bool ends_search() const { return state >= LibraryState::kEmpty; }
  [[nodiscard]] bool corrupt() const {
    return state == LibraryState::kDanglingLink || (ends_search() && !loads());
  }
};

struct LibraryRequest {
  std::string name;      // as asked for: "libcuda.so.1", or a path
  std::string asked_by;  // the library that asked; empty for the program itself
  std::vector<std::string> tried;
  std::vector<LibraryFile> found;  // those of `tried` where something lay
  std::string loaded;              // the copy that won, if any
  std::string good_copy;           // when no good one won, a file elsewhere that would have done
  bool replaced = false;           // it failed, and every process then loaded the library by another name
  bool was_last = false;           // some process asked for no GPU library after this one
  bool predicted = false;          // nobody was seen to ask: this is what asking would have found
  bool lacks_plugin = false;       // it is a framework's core, and no GPU back end is installed beside it
  // When a bad copy won through LD_LIBRARY_PATH, the variable's value less that copy's folder.
  std::optional<std::string> mended_library_path;

  // The file on which the search ended, if any.
  [[nodiscard]] const LibraryFile* winner() const {
    return !found.empty() && found.back().ends_search() ? &found.back() : nullptr;
  }
};

// What a library's presence says about a program.
enum class LibraryRole : uint8_t {
  kCudaDriver,
  kCuda,           // the runtime, and the libraries without which frameworks don't use a GPU
  kCudaOptional,   // programs probe for these, and use the GPU without them
  kMonitoring,     // NVML
  kOpenCl,         // the loader and vendors' drivers
  kOtherApi,       // ways to a GPU that gpuwhy does not trace: HIP, Level Zero, Vulkan, OpenGL, codecs
  kFrameworkCore,  // present in a framework's CPU builds too
  kUnrelated,
};

// "libcudart" for "/usr/lib/libcudart.so.12".
std::string_view library_stem(std::string_view path);
LibraryRole library_role(std::string_view path);

}  // namespace gpuwhy
