// Whose code a Python file holds, judged by its name alone, and which frame of a stack to blame.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "wire/patterns.h"
#include "wire/python/frames.h"

namespace gpuwhy::wire::python {

// From the least to the most worth showing.
enum class Origin : uint8_t {
  kMachinery,  // the standard library and generated code: never shown
  kLauncher,   // a file in bin/, such as pip writes for a package's command
  kFramework,  // an installed array or GPU library
  kPackage,    // any other installed package, which may well be the application
  kString,     // `python -c`, but also what libraries hand to exec()
  kUser,
};

// "torch/nn/module.py" for a file of an installed package, else empty.
inline std::string_view installed_path(std::string_view file) {
  for (const std::string_view folder : {"/site-packages/", "/dist-packages/", ".egg/"}) {
    if (const size_t at = file.rfind(folder); at != std::string_view::npos)
      return file.substr(at + folder.size());
  }
  return {};
}

// "json/decoder.py" for a file under lib/python3.12/ or in lib/python312.zip, else empty.
inline std::string_view standard_path(std::string_view file) {
  for (const std::string_view folder :
       {"/lib/python3.", "/lib64/python3.", "/lib/python31", "/lib/python39"}) {
    const size_t at = file.rfind(folder);
    if (at == std::string_view::npos) continue;
    const size_t end = file.find('/', at + folder.size());
    if (end != std::string_view::npos) return file.substr(end + 1);
  }
  return {};
}

// "torch" for "torch/nn/module.py", and "six" for "six.py".
inline std::string_view top_package(std::string_view path) {
  return path.substr(0, path.find_first_of("/."));
}

inline bool is_generated(std::string_view file) {
  // TorchInductor's cache can be put anywhere, but its files are always named by a hash in base 32.
  constexpr size_t kHashLength = 52;
  const std::string_view name = file_name(file);
  const bool hashed =
      name.starts_with('c') && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz234567") == kHashLength;
  return hashed || name.starts_with("__autograph_generated_file") || contains(file, "/torchinductor_");
}

// Whether the file is one of these modules of the package, or a private one.
inline bool is_module_of(std::string_view file, std::string_view folder, Patterns modules) {
  const std::string_view name = file_name(file);
  return file.substr(0, file.size() - name.size()).ends_with(folder) &&
         (name.starts_with('_') || is_any(top_package(name), modules));
}

// A framework that runs from its source tree, or was installed with `pip --target`. The user may have a
// folder named "torch" too, so only the insides are matched.
inline bool is_framework_source(std::string_view file) {
  return contains_any(file, {"/torch/_", "/torch/nn/", "/torch/autograd/", "/torch/optim/", "/torch/cuda/",
                             "/torch/amp/", "/torch/utils/_", "/torch/utils/data/", "/cupy/_", "/cupy/cuda/",
                             "/jax/_src/", "/triton/runtime/", "/triton/backends/", "/numba/cuda/",
                             "/tensorflow/python/", "/numpy/_", "/pytools/"}) ||
         is_module_of(file, "/pyopencl/",
                      {"algorithm", "array", "bitonic_sort", "cache", "clmath", "clrandom", "elementwise",
                       "invoker", "reduction", "scan", "tools"}) ||
         is_module_of(file, "/pycuda/",
                      {"autoinit", "compiler", "cumath", "curandom", "driver", "elementwise", "gpuarray",
                       "reduction", "scan", "tools"});
}

inline Origin origin_of(std::string_view file) {
  if (file == "<string>") return Origin::kString;
  if (file.starts_with('<')) {
    const bool typed =
        starts_with_any(file, {"<stdin", "<python-input", "<ipython-input", "<console>", "<cell", "<timed ",
                               "<magic-timeit>", "<timeit-src>", "<doctest "});
    return typed ? Origin::kUser : Origin::kMachinery;
  }
  if (const std::string_view path = installed_path(file); !path.empty()) {
    const bool framework =
        is_any(top_package(path),
               {"torch", "triton", "cupy", "cupyx", "jax", "jaxlib", "tensorflow", "keras", "numba",
                "numba_cuda", "cuda", "pycuda", "pyopencl", "pytools", "onnxruntime", "numpy", "scipy"});
    return framework ? Origin::kFramework : Origin::kPackage;
  }
  if (is_framework_source(file)) return Origin::kFramework;
  if (file.empty() || !standard_path(file).empty() || is_generated(file)) return Origin::kMachinery;
  const std::string_view name = file_name(file);
  const bool command = !name.ends_with(".py") && file.substr(0, file.size() - name.size()).ends_with("/bin/");
  return command ? Origin::kLauncher : Origin::kUser;
}

// Is offered a stack from the innermost frame outwards, and keeps the innermost of the best origin.
class Blame {
 public:
  void offer(const Frame& frame, Origin origin, int first_line) {
    // pip's launchers define no functions, so a command that does is the user's own.
    if (origin == Origin::kLauncher && first_line > 1) origin = Origin::kUser;
    // multiprocessing starts its workers with `python -c`.
    const bool calls_machinery = std::exchange(inner_, origin) == Origin::kMachinery;
    if (origin == Origin::kString && calls_machinery && first_line == 1) origin = Origin::kLauncher;
    if (origin <= origin_) return;
    origin_ = origin;
    frame_ = frame;
  }

  [[nodiscard]] bool found() const { return origin_ != Origin::kMachinery; }
  [[nodiscard]] bool settled() const { return origin_ == Origin::kUser; }
  [[nodiscard]] const Frame& frame() const { return frame_; }

 private:
  Origin origin_ = Origin::kMachinery;
  Origin inner_ = Origin::kUser;  // of the frame offered last
  Frame frame_;
};

// Whether the name needs the process's working folder before it.
inline bool is_relative(std::string_view file) { return !file.starts_with('/') && !file.starts_with('<'); }

}  // namespace gpuwhy::wire::python
