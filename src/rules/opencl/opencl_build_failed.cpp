#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/opencl/build_log.h"
#include "rules/opencl/opencl_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr int kInvalidProgramExecutable = -45;
constexpr size_t kMostErrors = 3;

std::vector<std::string> evidence_of(const BuildMessage& failure, const Trace& trace) {
  std::vector<std::string> evidence = log_messages(failure.log, "error");
  const size_t errors = evidence.size();
  evidence.resize(std::min(errors, kMostErrors));
  for (std::string& error : evidence) error.insert(0, "the compiler says: ");
  if (errors > kMostErrors) evidence.push_back(text::format("and {} more", errors - kMostErrors));
  if (errors > 0) return evidence;

  const std::string_view log = text::trim(failure.log);
  if (!log.empty()) evidence.push_back(text::format("the compiler says: {}", log.substr(0, log.find('\n'))));
  const auto call = std::ranges::find(trace.failures, failure.status, &FailedCall::status);
  evidence.push_back(text::format(
      "the build gave {}{}", call == trace.failures.end() ? std::to_string(failure.status) : call->error,
      failure.options.empty() ? "" : text::format(", with the options `{}`", text::trim(failure.options))));
  return evidence;
}

}  // namespace

Findings opencl_build_failed(const Recording& recording) {
  const Run& run = recording.run;
  Findings findings;
  for (const Trace& trace : run.traces) {
    const bool used_anyway =
        std::ranges::count(trace.failures, kInvalidProgramExecutable, &FailedCall::status) > 0;
    const BuildMessage* last = nullptr;
    for (const BuildMessage& message : trace.builds.messages) {
      // Libraries try builds out, and go on with one that works.
      if (message.status == 0 || (message.built_after && !used_anyway)) continue;
      if (last == nullptr || !message.log.empty()) last = &message;
    }
    if (last == nullptr) continue;
    const bool went_on =
        last->launched_after && !used_anyway && !run.signal && run.exit_code.value_or(0) == 0;
    findings.push_back({.id = "opencl-build-failed",
                        .severity = went_on ? Severity::kNote : Severity::kError,
                        .certainty = Certainty::kProved,
                        .title = went_on
                                     ? "an OpenCL program does not compile, and the run went on without it"
                                     : "an OpenCL program does not compile",
                        .evidence = evidence_of(*last, trace),
                        .fix = fix_in_dialect("opencl-build-failed", run, trace),
                        .where = last->where});
  }
  return findings;
}

}  // namespace gpuwhy::rules
