#include "rules/setup/reach.h"

#include <algorithm>
#include <array>

namespace gpuwhy::rules {
namespace {

// SIGHUP, SIGINT, SIGKILL and SIGTERM, as Linux numbers them. A shell adds 128.
constexpr std::array kStopSignals{1, 2, 9, 15};
constexpr int kShellSignalBase = 128;

bool has_trace(const Run& run, Backend backend) {
  return std::ranges::count(run.traces, backend, &Trace::backend) > 0;
}

}  // namespace

bool asked_for(const Run& run, LibraryRole role) {
  return std::ranges::any_of(run.libraries, [role](const LibraryRequest& request) {
    return !request.predicted && library_role(request.name) == role;
  });
}

bool uses_framework(const Run& run, std::string_view name) {
  return std::ranges::any_of(run.processes, [name](const Process& process) {
    return std::ranges::count(process.frameworks, name) > 0;
  });
}

bool wants_cuda(const Run& run) {
  return has_trace(run, Backend::kCuda) || asked_for(run, LibraryRole::kCudaDriver) ||
         asked_for(run, LibraryRole::kCuda) || uses_framework(run, "cupy") || uses_framework(run, "pycuda");
}

bool wants_opencl(const Run& run) {
  return has_trace(run, Backend::kOpenCl) || asked_for(run, LibraryRole::kOpenCl) ||
         uses_framework(run, "pyopencl");
}

bool has_framework(const Run& run) {
  return asked_for(run, LibraryRole::kFrameworkCore) || uses_framework(run, "torch") ||
         uses_framework(run, "jax") || uses_framework(run, "tensorflow") ||
         uses_framework(run, "onnxruntime");
}

bool has_gpu_code(const Run& run) {
  return wants_cuda(run) || wants_opencl(run) || has_framework(run) ||
         std::ranges::count(run.libraries, false, &LibraryRequest::predicted) > 0;
}

bool was_offered_gpu(const Run& run, Backend backend) {
  return std::ranges::any_of(run.traces, [backend](const Trace& trace) {
    return trace.backend == backend && std::ranges::count(trace.devices, DeviceType::kGpu, &Device::type) > 0;
  });
}

bool cuda_worked(const Run& run) { return was_offered_gpu(run, Backend::kCuda) || run.gpu_used() == true; }

bool program_failed(const Run& run) {
  if (!run.signal && run.exit_code.value_or(0) == 0) return false;
  return std::ranges::count(kStopSignals,
                            run.signal.value_or(run.exit_code.value_or(0) - kShellSignalBase)) == 0;
}

}  // namespace gpuwhy::rules
