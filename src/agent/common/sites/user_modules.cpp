#include "agent/common/sites/user_modules.h"

#include <link.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <vector>

#include "agent/common/sites/python_sites.h"
#include "wire/patterns.h"
#include "wire/site.h"

namespace gpuwhy::agent {
namespace {

// Unoptimised Thrust puts some thirty frames between a launch and the user's line.
constexpr size_t kMaxSiteFrames = 48;

struct Placed {
  uintptr_t address = 0;
  // The loader's own string, which lasts while the module's code is on the stack.
  const char* module = nullptr;
  uintptr_t bias = 0;
};

int place_frames(dl_phdr_info* module, size_t /*size*/, void* argument) {
  for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
    for (Placed& frame : *static_cast<std::vector<Placed>*>(argument)) {
      if (frame.address - (module->dlpi_addr + segment.p_vaddr) > segment.p_memsz) continue;
      frame.module = module->dlpi_name;
      frame.bias = module->dlpi_addr;
    }
  }
  return 0;
}

std::string real_path(const char* path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path, nullptr), std::free);
  return real ? real.get() : path;
}

// Empty for a module that is not the user's. The loader gives the program itself no name.
std::string user_path(const char* module) {
  if (*module == '\0') {
    static const std::string& program = *new std::string(real_path("/proc/self/exe"));
    return has_python() && wire::file_name(program).starts_with("python") ? "" : program;
  }
  if (is_foreign_library(module, has_python())) return "";
  return *module == '/' ? module : real_path(module);
}

std::string hex(uintptr_t number) {
  std::array<char, 2 * sizeof(number)> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, 16).ptr};
}

}  // namespace

bool is_foreign_library(std::string_view path, bool in_python) {
  // Under Python, the user's own extensions lie beside their scripts or in a build folder.
  if (in_python && wire::contains_any(path, {"/lib/", "/lib64/"})) return true;
  const std::string_view name = wire::file_name(path);
  const std::string_view stem = name.substr(0, name.find_first_of(".-"));
  // Short names are matched whole: libcuda_solver.so may well be the user's.
  const bool system = wire::is_any(stem, {"ld", "linux", "libc", "libdl", "libpthread", "libstdc++", "libc++",
                                          "libgcc_s", "libffi", "libgomp", "libomp", "libiomp5", "libtbb",
                                          "libasan", "libtsan", "libmpi", "libucp", "libuct", "libuct_cuda"});
  const bool vendor = wire::is_any(
      stem, {"libcuda",          "libcudart",    "libcupti",   "libnvidia",   "libnvrtc",     "libnvJitLink",
             "libnccl",          "libOpenCL",    "libigdrcl",  "libintelocl", "libamdocl64",  "libMesaOpenCL",
             "libRusticlOpenCL", "libmali",      "libclblast", "libclBLAS",   "libclFFT",     "libnvomp",
             "libacchost",       "libaccdevice", "libacccuda", "libcudafor",  "libcudadevice"});
  return system || vendor || wire::contains_any(path, {"/site-packages/", "/dist-packages/"}) ||
         wire::starts_with_any(
             name,
             {"libgpuwhy_",  "libpocl",      "libcublas",     "libcudnn",  "libcufft",      "libcurand",
              "libcusolver", "libcusparse",  "libcutensor",   "libcufile", "libnpp",        "libnvjpeg",
              "libnvinfer",  "libnvshmem",   "libtorch",      "libc10",    "libtensorflow", "libonnxruntime",
              "libpython",   "libomptarget", "libgomp-plugin"});
}

std::string native_site(std::span<const uintptr_t> addresses) {
  std::vector<Placed> frames;
  frames.reserve(addresses.size());
  for (const uintptr_t address : addresses) frames.push_back({.address = address});
  // Not dladdr: it waits for any dlopen in progress, whose constructors may be waiting for the driver.
  dl_iterate_phdr(place_frames, &frames);

  std::string site(1, wire::kNativeSite);
  const char* last_module = nullptr;
  size_t kept = 0;
  for (const Placed& frame : frames) {
    if (frame.module == nullptr) continue;
    const std::string path = frame.module == last_module ? "" : user_path(frame.module);
    if (frame.module != last_module && path.empty()) continue;
    last_module = frame.module;
    wire::append_site_field(site, path);
    wire::append_site_field(site, hex(frame.address - frame.bias));
    if (++kept == kMaxSiteFrames) break;
  }
  return kept == 0 ? "" : site;
}

}  // namespace gpuwhy::agent
