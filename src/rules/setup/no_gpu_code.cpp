#include <algorithm>
#include <array>

#include "model/text.h"
#include "rules/setup/cpu_time.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

// What these start is no child of theirs, so it is out of our sight.
constexpr std::array<std::string_view, 7> kRemoteLaunchers{"docker", "podman", "kubectl", "ssh",
                                                           "sbatch", "qsub",   "bsub"};

// Unwatched, a load that fails leaves no trace. One that would have worked shows in the process's mappings.
bool a_load_could_have_failed(const Run& run) {
  return !run.observers.audit && std::ranges::none_of(run.libraries, [](const LibraryRequest& request) {
    return request.winner() != nullptr && request.winner()->state == LibraryState::kGood;
  });
}

}  // namespace

Findings no_gpu_code(const Recording& recording) {
  const Run& run = recording.run;
  if (has_gpu_code(run) || run.gpu_used() != false || a_load_could_have_failed(run)) return {};
  Finding finding{.id = "no-gpu-code",
                  .severity = Severity::kNote,
                  .certainty = run.observers.audit ? Certainty::kProved : Certainty::kLikely,
                  .title = "the program loaded no GPU library or framework"};
  const std::string_view program = run.command.empty() ? "" : text::base_name(run.command.front());
  if (std::ranges::count(kRemoteLaunchers, program) > 0) {
    finding.evidence.push_back(
        text::format("what {} starts runs elsewhere, where gpuwhy can't see it", program));
    finding.fix = filled_fix(finding.id, {"launcher"}, {});
  }
  show_cpu_time(run, finding);
  return {finding};
}

}  // namespace gpuwhy::rules
