#include "model/text.h"
#include "rules/setup/failed_loads.h"
#include "rules/setup/fixes.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

std::string_view fault_word(LibraryState state) {
  switch (state) {
    case LibraryState::kDanglingLink:
      return "a link to nothing";
    case LibraryState::kEmpty:
      return "an empty file";
    case LibraryState::kCutShort:
      return "cut short";
    case LibraryState::kText:
      return "a text file";
    default:
      return "not a library";
  }
}

std::string fix_key(const LibraryRequest& request, const LibraryFile& file) {
  // A toolkit's folder holds other libraries that the program needs. No folder of the user's holds the
  // driver.
  if (request.mended_library_path && library_role(request.name) == LibraryRole::kCudaDriver &&
      folder_of(request.good_copy) != folder_of(file.path)) {
    return request.mended_library_path->empty() ? "only-entry" : "library-path";
  }
  if (!request.good_copy.empty()) return "good-copy";
  return file.path.find("-packages/") == std::string::npos ? "default" : "python";
}

}  // namespace

Findings library_corrupt(const Recording& recording) {
  Findings findings;
  for (const auto [request, file] : failed_loads(recording.run, LoadFault::kCorrupt)) {
    const bool mattered = load_mattered(recording, *request);
    Finding finding{.id = "library-corrupt",
                    .severity = mattered ? Severity::kError : Severity::kNote,
                    .certainty = request->predicted ? Certainty::kLikely : Certainty::kProved,
                    .title = text::format("{} is {}{}", name_of(*request), fault_word(file->state),
                                          mattered ? "" : ", and the program went on without it"),
                    .evidence = {who_asked(*request), state_of(*file)}};
    if (!request->good_copy.empty()) finding.evidence.push_back("a good copy lies at " + request->good_copy);
    finding.fix = filled_fix(finding.id, {fix_key(*request, *file)},
                             {{"<file>", file->path},
                              {"<folder>", folder_of(file->path)},
                              {"<copy>", request->good_copy},
                              {"<other folders>", request->mended_library_path.value_or("")}});
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
