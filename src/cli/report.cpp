#include <filesystem>

#include "cli/observe.h"
#include "cli/output.h"
#include "cli/verbs.h"
#include "model/saved.h"
#include "model/text.h"
#include "os/files.h"

namespace gpuwhy::cli {
namespace {

Report load(const std::string& source) {
  std::error_code ignored;
  const bool is_folder = source != "-" && std::filesystem::is_directory(source, ignored);
  const std::string path = is_folder ? (std::filesystem::path(source) / kRecordingFile).string() : source;
  const auto refuse = [&](std::string_view why) {
    return UsageError(text::format("can't read {}: {}", source == "-" ? "standard input" : path, why));
  };
  const os::FileText file = os::read_input(path, kMostSavedBytes);
  if (is_folder && file.error == std::errc::no_such_file_or_directory) {
    throw UsageError(text::format("{} holds no recording; `gpuwhy run --keep DIR` makes one", source));
  }
  if (file.error == std::errc::file_too_large)
    throw refuse(text::format("it is over the limit of {} MiB", kMostSavedBytes >> 20U));
  if (!file) throw refuse(file.error.message());
  try {
    auto saved = parse_saved(file.text);
    const auto* recording = std::get_if<Recording>(&saved);
    return recording == nullptr ? std::get<Report>(std::move(saved)) : report_of(*recording);
  } catch (const UnreadableError& error) {
    throw refuse(error.what());
  }
}

}  // namespace

int report_verb(const ReportOptions& options) {
  const Report report = load(options.source);
  show(report, options.json);
  return exit_status(report.verdict);
}

}  // namespace gpuwhy::cli
