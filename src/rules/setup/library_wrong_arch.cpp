#include "model/text.h"
#include "rules/setup/failed_loads.h"
#include "rules/setup/fixes.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {

Findings library_wrong_arch(const Recording& recording) {
  Findings findings;
  for (const auto [request, file] : failed_loads(recording.run, LoadFault::kWrongArchitecture)) {
    if (!load_mattered(recording, *request)) continue;
    Finding finding{
        .id = "library-wrong-arch",
        .severity = Severity::kError,
        .certainty = request->predicted ? Certainty::kLikely : Certainty::kProved,
        .title = text::format("the only {} that was found is for another architecture", name_of(*request)),
        .evidence = {who_asked(*request), state_of(*file)}};
    const bool has_copy = text::base_name(request->good_copy) == name_of(*request);
    if (has_copy) finding.evidence.push_back("a good copy lies at " + request->good_copy);
    finding.fix = filled_fix(finding.id, {has_copy ? "installed-elsewhere" : "default"},
                             {{"<name>", name_of(*request)}, {"<folder>", folder_of(request->good_copy)}});
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
