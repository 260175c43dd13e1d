#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/observe.h"
#include "cli/output.h"
#include "cli/verbs.h"
#include "knowledge/causes.h"
#include "model/saved.h"
#include "model/text.h"
#include "render/terminal.h"

namespace gpuwhy::cli {
namespace {

// In the order of Severity.
constexpr std::array<std::string_view, 3> kLevels{"error", "warning", "note"};

void check_options(const RunOptions& options) {
  if (options.command.empty())
    throw UsageError("run needs a program to run, as in: gpuwhy run python train.py");
  if (options.json == "-")
    throw UsageError("run leaves standard output to the program, so --json needs a file");
  for (const std::string& wanted : options.fail_on) {
    if (std::ranges::count(kLevels, wanted) == 0 && !knowledge::find_cause(wanted)) {
      throw UsageError(text::format(
          "--fail-on takes error, warning, note or a cause that `gpuwhy explain` lists, not '{}'", wanted));
    }
  }
  if (!options.keep.empty()) {
    std::error_code error;
    if (std::filesystem::create_directories(options.keep, error))
      std::filesystem::permissions(options.keep, std::filesystem::perms::owner_all, error);
    if (error) throw UsageError(text::format("can't make the folder {}: {}", options.keep, error.message()));
    check_output_path(options.keep + "/" + kRecordingFile);
  }
  check_output_path(options.json);
}

bool matches(const Finding& finding, const std::string& wanted) {
  const auto* level = std::ranges::find(kLevels, wanted);
  return level == kLevels.end() ? finding.id == wanted
                                : static_cast<int>(finding.severity) <= level - kLevels.begin();
}

int status_after_success(const Report& report, const std::vector<std::string>& fail_on) {
  for (const std::string& wanted : fail_on) {
    if (std::ranges::any_of(report.findings,
                            [&](const Finding& finding) { return matches(finding, wanted); }))
      return kProblemFound;
  }
  return !fail_on.empty() && report.verdict == Verdict::kUnknown ? kCouldNotTell : kNothingFound;
}

// From here on nothing may change the program's status, so failures are only reported.
int report_on(const Recording& recording, const RunOptions& options) try {
  const Report report = report_of(recording);
  write_text(stderr, "\n" + render::terminal_text(report, style_for(stderr)));
  // A FIFO that nobody reads would hold us for ever.
  os::allow_interruption();
  try {
    if (!options.json.empty()) write_output(options.json, to_json_text(report));
  } catch (const UsageError& error) {
    complain(error.what());
  }
  return status_after_success(report, options.fail_on);
} catch (const std::exception& error) {
  complain(text::format("no report could be made: {}", error.what()));
  return options.fail_on.empty() ? kNothingFound : kCouldNotTell;
}

}  // namespace

int run_verb(const RunOptions& options) {
  check_options(options);
  os::Child child;
  Recording recording;
  try {
    recording = observe(child, options, os::Environment::current());
  } catch (const StartError& error) {
    complain(error.what());
    return error.status;
  }
  const int status = report_on(recording, options);
  if (recording.run.signal) os::die_of(*recording.run.signal);
  const int exit_code = recording.run.exit_code.value_or(0);
  return exit_code == 0 ? status : exit_code;
}

}  // namespace gpuwhy::cli
