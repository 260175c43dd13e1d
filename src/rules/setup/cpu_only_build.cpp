#include <algorithm>
#include <array>

#include "model/text.h"
#include "rules/setup/cpu_time.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

struct Framework {
  std::string_view core;
  std::string_view name;
  std::string_view fix_key;
  // Its GPU builds ask for CUDA as they load. The others wait until a GPU is wanted.
  bool loads_cuda_at_once;
};

constexpr std::array kFrameworks{
    Framework{"libtorch_cpu", "PyTorch", "pytorch", true},
    Framework{"libtensorflow_framework", "TensorFlow", "tensorflow", true},
    Framework{"libjax_common", "JAX", "jax", false},
    Framework{"xla_extension", "JAX", "jax", false},
    Framework{"onnxruntime_pybind11_state", "ONNX Runtime", "onnxruntime", false},
};

}  // namespace

Findings cpu_only_build(const Recording& recording) {
  const Run& run = recording.run;
  // With any of these, some framework here does have a GPU back end.
  if (run.gpu_used() != false || run.has_device_work() || asked_for(run, LibraryRole::kCuda)) return {};
  for (const Framework& framework : kFrameworks) {
    const auto core = std::ranges::find_if(run.libraries, [&](const LibraryRequest& request) {
      return library_stem(request.loaded) == framework.core;
    });
    if (core == run.libraries.end()) continue;
    if (framework.loads_cuda_at_once ? !run.observers.audit : !core->lacks_plugin) continue;
    Finding finding{
        .id = "cpu-only-build",
        .severity = Severity::kError,
        .title = text::format("this installation of {} can use only the CPU", framework.name),
        .evidence = {text::format("{} was loaded, and {}", core->loaded,
                                  framework.loads_cuda_at_once ? "asked for none of CUDA's libraries"
                                                               : "no GPU back end is installed beside it")}};
    if (framework.fix_key == "pytorch") finding.certainty = Certainty::kProved;
    show_cpu_time(run, finding);
    finding.fix = filled_fix(finding.id, {std::string(framework.fix_key)}, {});
    return {finding};
  }
  return {};
}

}  // namespace gpuwhy::rules
