#include "record/sampling/python_roles.h"

#include <array>

#include "wire/python/origin.h"

namespace gpuwhy::record {
namespace {

struct Compiler {
  std::string_view file;      // how its path ends
  std::string_view function;  // empty for all in the file
};

constexpr auto kCompilers = std::to_array<Compiler>({
    {"/triton/compiler/compiler.py", "compile"},
    {"/triton/runtime/build.py", ""},
    {"/triton/runtime/jit.py", "_do_compile"},
    {"/torch/_dynamo/convert_frame.py", "_compile"},
    {"/torch/_inductor/compile_fx.py", "compile_fx"},
    {"/torch/_inductor/compile_fx.py", "compile_fx_inner"},
    {"/torch/_inductor/async_compile.py", ""},
    {"/torch/_inductor/runtime/compile_tasks.py", ""},
    {"/torch/jit/_script.py", "script"},
    {"/torch/utils/cpp_extension.py", "_jit_compile"},
    {"/cupy/cuda/compiler.py", ""},
    {"/cupyx/jit/_compile.py", "transpile"},
    {"/jax/_src/compiler.py", ""},
    {"/jax/_src/interpreters/partial_eval.py", "trace_to_jaxpr"},
    {"/jax/_src/interpreters/partial_eval.py", "trace_to_jaxpr_dynamic"},
    {"/jax/_src/interpreters/mlir.py", "lower_jaxpr_to_module"},
    {"/jax/_src/interpreters/pxla.py", "lower_sharding_computation"},
    {"/jax/_src/interpreters/pxla.py", "compile"},
    {"/tensorflow/python/framework/func_graph.py", "func_graph_from_py_func"},
    {"/numba/core/compiler.py", ""},
    {"/numba/core/dispatcher.py", "compile"},
    {"/numba/core/dispatcher.py", "_compile_for_args"},
    {"/numba/cuda/compiler.py", ""},
    {"/numba/cuda/dispatcher.py", "compile"},
    {"/pycuda/compiler.py", ""},
    {"/pyopencl/__init__.py", "build"},
});

}  // namespace

bool is_import_machinery(std::string_view file) {
  return wire::starts_with_any(file, {"<frozen importlib._bootstrap", "<frozen zipimport>"}) ||
         wire::python::standard_path(file).starts_with("importlib/_bootstrap");
}

bool is_compiler(std::string_view file, std::string_view function) {
  // Importing a compiler is not compiling.
  return function != "<module>" && std::ranges::any_of(kCompilers, [&](const Compiler& compiler) {
           return file.ends_with(compiler.file) &&
                  (compiler.function.empty() || compiler.function == function);
         });
}

std::string_view package_of(std::string_view file) {
  const std::string_view installed = wire::python::installed_path(file);
  return wire::python::top_package(installed.empty() ? wire::python::standard_path(file) : installed);
}

}  // namespace gpuwhy::record
