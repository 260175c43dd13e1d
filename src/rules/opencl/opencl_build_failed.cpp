#include <algorithm>
#include <array>

#include "knowledge/causes.h"
#include "model/text.h"
#include "rules/cost.h"
#include "rules/opencl/build_log.h"
#include "rules/opencl/opencl_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr const char* kId = "opencl-build-failed";
constexpr int kLinkFailure = -17;
constexpr int kInvalidProgramExecutable = -45;
constexpr std::array kInvalidOptions{-43, -66, -67};  // of a build, a compile and a link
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

std::string fix_of(const BuildMessage& failure, const Run& run, const Trace& trace) {
  if (std::ranges::count(kInvalidOptions, failure.status) > 0) return knowledge::fix_for(kId, {"options"});
  if (failure.status == kLinkFailure) return knowledge::fix_for(kId, {"link"});
  return fix_in_dialect(kId, run, trace);
}

std::optional<Finding> judge_builds(const Run& run, const Trace& trace) {
  const bool used_anyway =
      std::ranges::count(trace.failures, kInvalidProgramExecutable, &FailedCall::status) > 0;
  const bool ended_well = !run.signal && run.exit_code.value_or(0) == 0;
  const bool ran_kernels = !trace.timeline.kernels.empty();
  // Libraries try builds out, and go on with one that works.
  const auto replaced = [&](const BuildMessage& message) { return message.built_after && !used_anyway; };
  const auto weight = [&](const BuildMessage& message) {
    return std::pair(!replaced(message), !message.log.empty());
  };
  const BuildMessage* last = nullptr;
  for (const BuildMessage& message : trace.builds.messages) {
    if (message.status == 0 || (replaced(message) && (ended_well || ran_kernels))) continue;
    if (last == nullptr || weight(message) >= weight(*last)) last = &message;
  }
  if (last == nullptr) return std::nullopt;

  Finding finding{.id = kId,
                  .severity = Severity::kError,
                  .certainty = Certainty::kProved,
                  .title = "an OpenCL program does not compile",
                  .evidence = evidence_of(*last, trace),
                  .fix = fix_of(*last, run, trace),
                  .where = last->where};
  if (replaced(*last)) {
    finding.severity = Severity::kNote;
    finding.title += "; a later one does, but the run failed before any kernel ran";
  } else if (ended_well && !used_anyway && (last->launched_after || ran_kernels)) {
    finding.severity = Severity::kNote;
    finding.title += ", and the run went on without it";
  }
  return finding;
}

}  // namespace

Findings opencl_build_failed(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    if (auto finding = judge_builds(recording.run, trace)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
