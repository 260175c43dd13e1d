#include "record/sampling/mappings.h"

#include <array>
#include <charconv>

#include "model/text.h"
#include "wire/patterns.h"

namespace gpuwhy::record {
namespace {

struct Marker {
  std::string_view framework;
  std::string_view path_part;
};

// Numba is mostly used for the CPU alone, so only its CUDA part counts.
constexpr auto kMarkers = std::to_array<Marker>({
    {"torch", "/libtorch_cpu.so"},
    {"torch", "/libtorch_python.so"},
    {"torch", "/libtorch_global_deps.so"},
    {"cupy", "/cupy/_core/"},
    {"cupy", "/cupy_backends/"},
    {"jax", "/jaxlib/"},
    {"tensorflow", "/libtensorflow_framework.so"},
    {"tensorflow", "/_pywrap_tensorflow_internal.so"},
    {"numba", "/numba/cuda/"},
    {"pycuda", "/pycuda/_driver."},
    {"pyopencl", "/pyopencl/_cl."},
    {"onnxruntime", "/onnxruntime_pybind11_state."},
    {"onnxruntime", "/libonnxruntime.so"},
});

std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ', field.size())));
  return field;
}

uint64_t number(std::string_view field, int base) {
  uint64_t value = 0;
  std::from_chars(field.begin(), field.end(), value, base);
  return value;
}

bool is_shared_library(std::string_view path) { return wire::contains(wire::file_name(path), ".so"); }

}  // namespace

std::vector<MappedFile> parse_maps(std::string_view text) {
  std::vector<MappedFile> files;
  for (std::string_view line : text::split(text, '\n')) {
    const std::string_view range = take_field(line);
    take_field(line);  // permissions
    if (number(take_field(line), 16) != 0) continue;
    take_field(line);  // device
    const std::string_view inode = take_field(line);
    if (line.starts_with('/'))
      files.push_back({.path = std::string(line), .address = number(range, 16), .inode = number(inode, 10)});
  }
  return files;
}

std::string_view framework_of(std::string_view path) {
  if (!is_shared_library(path)) return {};
  const auto* found = std::ranges::find_if(
      kMarkers, [&](const Marker& marker) { return wire::contains(path, marker.path_part); });
  return found != kMarkers.end() ? found->framework : std::string_view();
}

bool is_framework(std::string_view package) {
  return std::ranges::find(kMarkers, package, &Marker::framework) != kMarkers.end();
}

bool is_gpu_library(std::string_view path) {
  return is_shared_library(path) &&
         wire::starts_with_any(wire::file_name(path), {"libcuda.",         "libcudart",
                                                       "libcublas",        "libcudnn",
                                                       "libcufft",         "libcurand",
                                                       "libcusolver",      "libcusparse",
                                                       "libnccl",          "libnvrtc",
                                                       "libnvJitLink",     "libnvinfer",
                                                       "libnvidia-ml.",    "libnvidia-opencl.",
                                                       "libOpenCL",        "libpocl.",
                                                       "libamdhip64",      "libamdocl",
                                                       "libigdrcl",        "libtorch_cuda.",
                                                       "libtorch_hip.",    "libonnxruntime_providers_cuda.",
                                                       "xla_cuda_plugin.", "libggml-cuda."});
}

}  // namespace gpuwhy::record
