#include "model/libraries.h"

#include <algorithm>
#include <initializer_list>

#include "model/text.h"

namespace gpuwhy {

std::string_view library_stem(std::string_view path) {
  const std::string_view name = text::base_name(path);
  return name.substr(0, name.find('.'));
}

// Only libraries that wire/loader_log.h has the audit watch are ever seen to fail.
LibraryRole library_role(std::string_view path) {
  const std::string_view stem = library_stem(path);
  const auto starts_with_any = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return stem.starts_with(prefix); });
  };
  if (stem == "libcuda") return LibraryRole::kCudaDriver;
  if (starts_with_any({"libcudart", "libcublas", "libcudnn", "libcufft", "libcurand", "libcusolver",
                       "libcusparse", "libnvrtc", "libnvJitLink", "libnvvm", "libnvidia-ptxjitcompiler",
                       "libtorch_cuda", "libc10_cuda", "xla_cuda_plugin", "libggml-cuda",
                       "libonnxruntime_providers_cuda"})) {
    return LibraryRole::kCuda;
  }
  if (starts_with_any({"libcupti", "libcufile", "libcutensor", "libnccl", "libnvinfer", "libnvidia-nvvm"})) {
    return LibraryRole::kCudaOptional;
  }
  if (stem == "libnvidia-ml") return LibraryRole::kMonitoring;
  if (starts_with_any({"libOpenCL", "libnvidia-opencl", "libamdocl", "libigdrcl", "libpocl"})) {
    return LibraryRole::kOpenCl;
  }
  if (starts_with_any({"libamdhip64", "libze_loader", "libvulkan", "libnvcuvid", "libnvidia-encode", "libtpu",
                       "libtorch_hip", "libtorch_xpu", "libGLX_nvidia", "libEGL_nvidia", "libGLX_mesa",
                       "libEGL_mesa"})) {
    return LibraryRole::kOtherApi;
  }
  if (starts_with_any({"libtorch_cpu", "libtensorflow_framework", "libjax_common", "xla_extension",
                       "onnxruntime_pybind11_state"})) {
    return LibraryRole::kFrameworkCore;
  }
  return LibraryRole::kUnrelated;
}

}  // namespace gpuwhy
