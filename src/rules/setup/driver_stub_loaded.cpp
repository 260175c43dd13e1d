#include "rules/setup/failed_loads.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

std::string fix_key(const LibraryRequest& request) {
  if (!request.mended_library_path) return "default";
  return request.mended_library_path->empty() ? "only-entry" : "library-path";
}

}  // namespace

Findings driver_stub_loaded(const Recording& recording) {
  const Run& run = recording.run;
  // Builds load the stub on purpose, in processes beside those that use the GPU.
  if (cuda_worked(run) || !wants_cuda(run)) return {};
  for (const LibraryRequest& request : run.libraries) {
    const LibraryFile* stub = request.winner();
    if (stub == nullptr || stub->state != LibraryState::kStub || request.replaced) continue;
    if (!load_mattered(recording, request)) continue;
    Finding finding{
        .id = "driver-stub-loaded",
        .severity = Severity::kError,
        .certainty = request.predicted ? Certainty::kLikely : Certainty::kProved,
        .title = "the CUDA toolkit's stub stands in for the NVIDIA driver",
        .evidence = {who_asked(request), state_of(*stub) + ": it is only for linking, and fails every call"}};
    if (!request.good_copy.empty()) finding.evidence.push_back("the real driver is " + request.good_copy);
    finding.fix = filled_fix(
        finding.id, {fix_key(request)},
        {{"<folder>", folder_of(stub->path)}, {"<other folders>", request.mended_library_path.value_or("")}});
    return {finding};
  }
  return {};
}

}  // namespace gpuwhy::rules
