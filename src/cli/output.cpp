#include "cli/output.h"

#include <algorithm>
#include <charconv>

#include "cli/verbs.h"
#include "model/saved.h"
#include "model/text.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/terminal.h"
#include "render/terminal.h"
#include "rules/judge.h"

namespace gpuwhy::cli {
namespace {

constexpr int kFewestColumns = 30;
constexpr int kMostColumns = 120;

bool is_utf8_locale(const os::Environment& environment) {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string locale = environment.get(name).value_or("");
    if (!locale.empty())
      return locale.find("UTF") != std::string::npos || locale.find("utf") != std::string::npos;
  }
  return false;
}

}  // namespace

render::Style style_for(std::FILE* stream) {
  const os::Environment environment = os::Environment::current();
  const os::Terminal terminal = os::terminal_of(stream);
  render::Style style{.colour = terminal.present && environment.get("NO_COLOR").value_or("").empty() &&
                                environment.get("TERM") != "dumb",
                      .unicode = is_utf8_locale(environment)};
  int columns = terminal.columns;
  const std::string wanted = environment.get("COLUMNS").value_or("");
  std::from_chars(wanted.data(), wanted.data() + wanted.size(), columns);
  if (columns > 0) style.columns = std::clamp(columns, kFewestColumns, kMostColumns);
  return style;
}

bool write_text(std::FILE* stream, std::string_view text) { return !os::write_all(fileno(stream), text); }

void complain(std::string_view message) {
  write_text(stderr, "gpuwhy: " + render::printable(message) + "\n");
}

void check_output_path(const std::string& path) {
  if (path.empty() || path == "-") return;
  if (const std::error_code error = os::check_replaceable(path))
    throw UsageError(text::format("can't write {}: {}", path, error.message()));
}

void write_output(const std::string& path, std::string_view text) {
  if (path.empty()) return;
  if (path == "-") {
    if (!write_text(stdout, text)) throw UsageError("can't write to standard output");
  } else if (const std::error_code error = os::replace_file(path, text)) {
    throw UsageError(text::format("can't write {}: {}", path, error.message()));
  }
}

Report report_of(const Recording& recording) {
  Report report = rules::judge(recording);
  report.gpuwhy = GPUWHY_VERSION;
  return report;
}

void show(const Report& report, const std::string& json_path) {
  if (!json_path.empty()) write_output(json_path, to_json_text(report));
  if (json_path != "-") write_output("-", render::terminal_text(report, style_for(stdout)));
}

int exit_status(Verdict verdict) {
  if (verdict == Verdict::kHealthy) return kNothingFound;
  return verdict == Verdict::kUnknown ? kCouldNotTell : kProblemFound;
}

}  // namespace gpuwhy::cli
