#include "model/text.h"
#include "rules/cost.h"
#include "rules/opencl/build_log.h"
#include "rules/opencl/opencl_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr size_t kMostShown = 3;

// NVIDIA's compiler says this of every kernel.
bool says_nothing(const std::string& warning) {
  return warning.find("is a kernel, so overriding noinline attribute") != std::string::npos;
}

}  // namespace

Findings opencl_build_warnings(const Recording& recording) {
  for (const Trace& trace : recording.run.traces) {
    for (const BuildMessage& message : trace.builds.messages) {
      std::vector<std::string> warnings = log_messages(message.log, "warning");
      std::erase_if(warnings, says_nothing);
      if (message.status != 0 || warnings.empty()) continue;
      const std::string title = text::format("the OpenCL compiler's log holds {}",
                                             text::counted(static_cast<double>(warnings.size()), "warning"));
      warnings.resize(std::min(warnings.size(), kMostShown));
      return {{.id = "opencl-build-warnings",
               .severity = Severity::kNote,
               .certainty = Certainty::kProved,
               .title = title,
               .evidence = warnings,
               .fix = fix_in_dialect("opencl-build-warnings", recording.run, trace),
               .where = message.where}};
    }
  }
  return {};
}

}  // namespace gpuwhy::rules
