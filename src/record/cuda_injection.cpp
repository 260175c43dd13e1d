#include "record/cuda_injection.h"

#include <unistd.h>

namespace gpuwhy::record {

std::optional<Unseen> enable_cuda_agent(os::Environment& environment, const std::string& lib_dir) {
  constexpr std::string_view kVariable = "CUDA_INJECTION64_PATH";
  constexpr std::string_view kAgent = "/libgpuwhy_cuda.so";
  const std::string what = "CUDA kernels, copies and waits";
  // An outer gpuwhy's agent may be replaced, since only the innermost session can be recorded.
  if (const std::string theirs = environment.get(kVariable).value_or("");
      !theirs.empty() && !theirs.ends_with(kAgent)) {
    return Unseen{what, "CUDA_INJECTION64_PATH already names another tool, and the driver loads only one"};
  }
  const std::string agent = lib_dir + std::string(kAgent);
  if (access(agent.c_str(), R_OK) != 0) return Unseen{what, "this installation lacks " + agent};
  environment.set(kVariable, agent);
  return std::nullopt;
}

}  // namespace gpuwhy::record
