#include "record/loader/inspect.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "os/elf_file.h"
#include "os/library_search.h"

namespace gpuwhy::record {
namespace {

using namespace std::string_view_literals;

// Where drivers and toolkits get installed without the loader being told.
constexpr std::array kVendorFolders{"/usr/local/nvidia/lib64",
                                    "/usr/local/cuda/lib64",
                                    "/opt/cuda/lib64",
                                    "/usr/lib/wsl/lib",
                                    "/usr/lib/x86_64-linux-gnu/nvidia/current",
                                    "/usr/lib64/nvidia",
                                    "/run/opengl-driver/lib",
                                    "/run/nvidia/driver/usr/lib/x86_64-linux-gnu"};

// The loader tries these below every folder, for builds tuned to a processor.
constexpr std::array kTunedFolders{"tls"sv,     "x86_64"sv,  "haswell"sv,   "xeon_phi"sv,  "avx512_1"sv,
                                   "aarch64"sv, "atomics"sv, "x86-64-v2"sv, "x86-64-v3"sv, "x86-64-v4"sv};

// The stub's cuInit only returns a constant: 34, CUDA_ERROR_STUB_LIBRARY, or -1 in old toolkits.
// These are the instructions that load it, on x86-64 and on Arm.
constexpr std::array kStubInstructions{"\xb8\x22\0\0\0"sv, "\xb8\xff\xff\xff\xff"sv, "\x40\x04\x80\x52"sv,
                                       "\0\0\x80\x12"sv};
constexpr size_t kLongestStubFunction = 24;

bool is_driver_stub(const os::FileSystem& files, const std::string& path) {
  if (library_role(path) != LibraryRole::kCudaDriver) return false;
  const std::string code = os::read_short_function(files, path, "cuInit", kLongestStubFunction).value_or("");
  return std::ranges::any_of(kStubInstructions,
                             [&](std::string_view load) { return code.find(load) != std::string::npos; });
}

bool is_text(std::string_view start) {
  return std::ranges::all_of(start, [](unsigned char byte) {
    return (byte >= ' ' && byte != 0x7f) || byte == '\n' || byte == '\r' || byte == '\t';
  });
}

void classify_contents(const os::FileSystem& files, LibraryFile& file) {
  const auto start = files.read(file.path, 0, 256);
  const auto elf = os::read_elf(files, file.path);
  if (!start) {
    file.state = LibraryState::kUnreadable;
  } else if (start->empty()) {
    file.state = LibraryState::kEmpty;
  } else if (!elf) {
    file.state = is_text(*start) ? LibraryState::kText : LibraryState::kNotALibrary;
  } else if (!elf->native) {
    file.state = LibraryState::kWrongArchitecture;
  } else if (elf->needed_bytes > file.bytes) {
    file.state = LibraryState::kCutShort;
    file.expected_bytes = elf->needed_bytes;
  } else if (!elf->shared) {
    file.state = LibraryState::kNotALibrary;
  } else {
    file.state = is_driver_stub(files, file.path) ? LibraryState::kStub : LibraryState::kGood;
  }
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/')); }

std::string find_good_copy(const os::FileSystem& files, const os::Environment& environment,
                           const LibraryRequest& request) {
  const std::string name(text::base_name(request.name));
  std::vector<std::string> candidates;
  // Often only the link is broken, and libcudart.so.7.0.28 lies beside libcudart.so.7.0.
  for (const LibraryFile& file : request.found) {
    const std::string folder = folder_of(file.path) + "/";
    for (const std::string& neighbour : files.list(folder)) {
      if (neighbour.starts_with(name + ".")) candidates.push_back(folder + neighbour);
    }
  }
  std::vector<std::string> names{name};
  if (name == "libcuda.so") names.emplace_back("libcuda.so.1");  // containers are given only the latter
  for (const std::string& wanted : names) {
    for (std::string& path : os::library_candidates(files, environment, wanted)) {
      candidates.push_back(std::move(path));
    }
    for (const std::string folder : kVendorFolders) candidates.push_back((folder + "/").append(wanted));
  }
  const auto good = std::ranges::find_if(candidates, [&](const std::string& path) {
    // Other libraries' stubs can't be told by their contents.
    return inspect_library(files, path).state == LibraryState::kGood &&
           text::base_name(folder_of(files.resolve(path))) != "stubs";
  });
  return good == candidates.end() ? "" : *good;
}

std::optional<std::string> library_path_without(const os::FileSystem& files,
                                                const os::Environment& environment,
                                                const std::string& folder) {
  const std::string listed = environment.get("LD_LIBRARY_PATH").value_or("");
  if (listed.empty()) return std::nullopt;
  const std::vector<std::string_view> entries = text::split(listed, ':');
  std::vector<std::string> kept(entries.begin(), entries.end());
  const size_t removed = std::erase_if(kept, [&](const std::string& entry) {
    return files.resolve(entry.empty() ? "." : entry) == files.resolve(folder);
  });
  return removed > 0 ? std::optional(text::join(kept, ":")) : std::nullopt;
}

// These frameworks load their GPU back end only when it is first wanted, so its absence from a run proves
// nothing.
bool lacks_plugin(const os::FileSystem& files, const std::string& core) {
  const std::string folder = folder_of(core);
  if (text::base_name(folder) == "jaxlib") {
    return std::ranges::none_of(files.list(folder_of(folder)), [](const std::string& package) {
      return package == "jax_plugins" || package == "libtpu";
    });
  }
  if (library_stem(core) != "onnxruntime_pybind11_state") return false;
  return std::ranges::none_of(files.list(folder), [](const std::string& name) {
    return name.starts_with("libonnxruntime_providers_") &&
           library_stem(name) != "libonnxruntime_providers_shared";
  });
}

}  // namespace

LibraryFile inspect_library(const os::FileSystem& files, const std::string& path) {
  const os::FileStatus status = files.status(path);
  LibraryFile file{.path = path, .bytes = status.bytes};
  if (status.kind == os::FileKind::kAbsent) return file;
  const std::string real = files.resolve(path);
  // A link further up, such as /lib to /usr/lib, is not worth a reader's attention.
  if (real != files.resolve(folder_of(path)) + "/" + std::string(text::base_name(path))) file.target = real;
  if (status.kind == os::FileKind::kDanglingLink) file.state = LibraryState::kDanglingLink;
  if (status.kind == os::FileKind::kOther) file.state = LibraryState::kNotAFile;
  if (status.kind == os::FileKind::kRegular) classify_contents(files, file);
  return file;
}

void inspect_request(const os::FileSystem& files, const os::Environment& environment,
                     LibraryRequest& request) {
  std::vector<std::string> tried;
  for (const std::string& path : request.tried) {
    LibraryFile file = inspect_library(files, path);
    const bool absent = file.state == LibraryState::kAbsent;
    if (absent && std::ranges::count(kTunedFolders, text::base_name(folder_of(path))) > 0) continue;
    if (std::ranges::count(tried, path) > 0) continue;
    // Had this file been there at the time, the search would have gone no further.
    if (file.ends_search() && !request.predicted && path != request.tried.back()) continue;
    tried.push_back(path);
    if (!absent) request.found.push_back(std::move(file));
    if (request.winner()) break;
  }
  request.tried = std::move(tried);
  const LibraryFile* winner = request.winner();
  const bool won_well = winner ? winner->state == LibraryState::kGood : !request.loaded.empty();
  if (won_well) {
    request.lacks_plugin =
        library_role(request.loaded) == LibraryRole::kFrameworkCore && lacks_plugin(files, request.loaded);
  } else if (!request.replaced) {
    request.good_copy = find_good_copy(files, environment, request);
    if (winner)
      request.mended_library_path = library_path_without(files, environment, folder_of(winner->path));
  }
}

}  // namespace gpuwhy::record
