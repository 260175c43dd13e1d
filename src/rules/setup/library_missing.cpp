#include "model/text.h"
#include "rules/setup/failed_loads.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

// Programs probe for libraries that they can do without, so a failed search alone is no fault.
bool was_needed(const Run& run, const LibraryRequest& request) {
  const LibraryRole role = library_role(request.name);
  if (role == LibraryRole::kCudaDriver) return false;  // driver-library-missing
  if (role == LibraryRole::kCuda) {
    // TensorFlow finds the GPU, then leaves it alone for lack of a library.
    return ended_the_program(run, request) ||
           (was_offered_gpu(run, Backend::kCuda) && run.gpu_used() == false);
  }
  const bool may_be_linked = role == LibraryRole::kCudaOptional || role == LibraryRole::kFrameworkCore ||
                             library_stem(request.name) == "libOpenCL";
  return may_be_linked && ended_the_program(run, request) && run.traces.empty();
}

}  // namespace

Findings library_missing(const Recording& recording) {
  Findings findings;
  for (const FailedLoad& load : failed_loads(recording.run, LoadFault::kMissing)) {
    const LibraryRequest& request = *load.request;
    if (!was_needed(recording.run, request)) continue;
    Finding finding{.id = "library-missing",
                    .severity = Severity::kError,
                    .title = name_of(request) + " was not found",
                    .evidence = {who_asked(request), places_tried(request)}};
    for (const LibraryFile& file : request.found) finding.evidence.push_back(state_of(file));
    const bool has_copy = text::base_name(request.good_copy) == name_of(request);
    if (has_copy) finding.evidence.push_back("a good copy lies at " + request.good_copy);
    finding.fix = filled_fix(finding.id, {has_copy ? "installed-elsewhere" : "default"},
                             {{"<name>", name_of(request)}, {"<folder>", folder_of(request.good_copy)}});
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
