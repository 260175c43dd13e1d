#include "record/sites/user_frame.h"

#include <vector>

#include "model/text.h"
#include "record/demangle.h"
#include "wire/patterns.h"

namespace gpuwhy::record {
namespace {

using wire::contains;
using wire::contains_any;
using wire::starts_with_any;

constexpr size_t kShownAddresses = 4;

bool is_library_source(std::string_view file) {
  const std::string_view name = wire::file_name(file);
  return name.ends_with(".stub.c") ||
         wire::is_any(name, {"cuda_runtime.h", "cuda_runtime_api.h", "opencl.hpp", "cl2.hpp", "cl.hpp"}) ||
         starts_with_any(file, {"/usr/include/", "/usr/local/include/", "/usr/lib/"}) ||
         contains_any(file, {"/include/c++/", "/lib/gcc/",       "/lib/clang/",      "-linux/include/",
                             "/include/crt/", "/include/cccl/",  "/include/thrust/", "/thrust/thrust/",
                             "/include/cub/", "/cub/cub/",       "/libcudacxx/",     "/include/cuda/std/",
                             "/include/CL/",  "/boost/compute/", "/Kokkos_",         "/include/ATen/",
                             "/include/c10/", "/include/torch/", "/site-packages/",  "/dist-packages/"});
}

// An entry point of a vendor's static library. These have C linkage, unlike a user's own cudaHelper().
bool is_vendor_entry(const NativeFrame& frame) {
  const std::string_view symbol = frame.symbol;
  const size_t capital = symbol.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return frame.file.empty() && capital != std::string_view::npos &&
         wire::is_any(symbol.substr(0, capital), {"cuda", "__cuda", "cublas", "cudnn", "cufft", "curand",
                                                  "cusolver", "cusparse", "nccl", "nvrtc"});
}

// Judged by the outermost namespace, as it is mangled: a demangled template starts with its return type.
bool is_library_symbol(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) {
    return symbol == "_start" || starts_with_any(symbol, {"__cuda", "libcudart_static", "__libc_", "__sti__",
                                                          "__nv_", "_GLOBAL__"});
  }
  symbol.remove_prefix(std::min(symbol.size(), symbol.find_first_not_of("ZNKLRO", 2)));
  const bool runtime_template = contains_any(
      symbol.substr(0, 32),
      {"cudaLaunchKernel", "cudaMalloc", "cudaHostAlloc", "cudaMemcpyToSymbol", "cudaMemcpyFromSymbol"});
  return runtime_template ||
         starts_with_any(
             symbol, {"St", "Sa", "9__gnu_cxx", "6thrust", "3cub", "4cuda3std", "4cuda3__", "6cudart", "2cl",
                      "5boost", "6Kokkos", "2at", "3c10", "5torch", "18__cudaLaunchKernel"});
}

bool is_launch_stub(const NativeFrame& frame) {
  return contains(frame.symbol, "__device_stub_") || contains(frame.name, "__device_stub_");
}

// For `k<<<...>>>()`, nvcc has the caller call a host function k, which calls a stub named after k's mangled
// name. The optimiser may leave no frame of k, so the frame after a stub is skipped only if it is k.
bool is_kernel_wrapper(const NativeFrame& frame, std::string_view stubs) {
  if (frame.symbol.starts_with("_Z") && contains(stubs, frame.symbol)) return true;
  // A kernel that is static or extern "C" goes by another symbol than the one in its stub's name.
  if (frame.symbol.starts_with("_ZL")) return contains(stubs, "_Z" + frame.symbol.substr(3));
  if (frame.symbol.starts_with("_Z") && !contains(frame.symbol, "_GLOBAL__N")) return false;
  const std::string& name = frame.name.empty() ? frame.symbol : frame.name;
  const std::string bare = name.substr(0, name.find('<'));
  return !bare.empty() && contains(stubs, std::to_string(bare.size()) + bare);
}

std::vector<const NativeFrame*> user_frames(std::span<const NativeFrame> stack) {
  std::vector<const NativeFrame*> frames;
  std::string stubs;
  for (const NativeFrame& frame : stack) {
    if (is_launch_stub(frame) || is_vendor_entry(frame)) {
      // Whatever these called is not the user's either, whatever its name.
      std::erase_if(frames, [](const NativeFrame* inner) { return inner->file.empty(); });
      if (is_launch_stub(frame)) stubs += frame.symbol + frame.name;
      continue;
    }
    const bool wrapper = !stubs.empty() && is_kernel_wrapper(frame, stubs);
    stubs.clear();
    if (!wrapper && !is_library_symbol(frame.symbol) && !is_library_source(frame.file))
      frames.push_back(&frame);
  }
  return frames;
}

std::string function_name(const NativeFrame& frame) {
  if (!frame.name.empty()) return frame.name;
  const std::string name = demangle(frame.symbol);
  return name.ends_with(") const") ? name.substr(0, name.rfind(' ')) : name;
}

// The first few addresses may lie in a static CUDA runtime, where all of a program's calls meet.
std::string stripped_name(const std::vector<const NativeFrame*>& frames) {
  std::vector<std::string> addresses;
  for (const NativeFrame* frame : frames) {
    if (frame->module != frames.front()->module || addresses.size() == kShownAddresses) break;
    addresses.push_back(text::format("{:#x}", frame->address));
  }
  return text::format("{} (no symbols; at {})", frames.front()->module, text::join(addresses, " from "));
}

}  // namespace

Location user_frame(std::span<const NativeFrame> stack) {
  const std::vector<const NativeFrame*> frames = user_frames(stack);
  for (const NativeFrame* frame : frames) {
    if (frame->line > 0 && !frame->file.empty())
      return {.file = frame->file, .line = frame->line, .function = function_name(*frame)};
    if (!frame->symbol.empty()) return {.function = function_name(*frame)};
  }
  return frames.empty() ? Location{} : Location{.function = stripped_name(frames)};
}

}  // namespace gpuwhy::record
