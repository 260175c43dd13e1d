#include "render/terminal_run.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "model/text.h"

namespace gpuwhy::render {
namespace {

constexpr size_t kMostKernels = 5;
constexpr size_t kMostFailures = 5;
constexpr double kLeastShownShare = 0.005;
constexpr int kLabelColumns = 13;

std::string bar(double share, int columns, bool unicode) {
  constexpr std::array<std::string_view, 8> kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths =
      static_cast<size_t>(std::max(1.0, std::round(std::clamp(share, 0.0, 1.0) * columns * 8)));
  std::string drawn;
  if (!unicode) return drawn.append((eighths + 4) / 8, '#');
  for (size_t cell = 0; cell < eighths / 8; ++cell) drawn += "█";
  return drawn.append(kEighths.at(eighths % 8));
}

std::string startup_details(const RunSummary& run) {
  constexpr double kLeastNamedS = 0.1;
  std::vector<std::string> details;
  double left_s = run.account.startup - run.driver_start_s;
  for (const ImportTime& import : run.imports) {
    // An import that does not fit came after the start-up.
    if (import.seconds < kLeastNamedS || import.seconds > left_s * 1.05 || details.size() == 2) continue;
    details.push_back(text::format("{}{} {}", details.empty() ? "importing " : "", import.package,
                                   text::duration(import.seconds)));
    left_s -= import.seconds;
  }
  if (run.driver_start_s >= kLeastNamedS)
    details.push_back("starting the driver " + text::duration(run.driver_start_s));
  return text::join(details, ", ");
}

}  // namespace

void add_account(const RunSummary& run, Page& page) {
  const Account& account = run.account;
  if (account.kernels + account.copies <= 0 || run.wall_s <= 0) return;
  struct Row {
    std::string_view label;
    double seconds;
    Ink ink;
    std::string details;
  };
  const bool on_gpu = run.gpu_used.value_or(true);
  const std::string estimate =
      run.traced_share < 1 ? text::format("estimated from {} of the time", text::percent(run.traced_share))
                           : "";
  const std::array<Row, 7> rows{{{"start-up", account.startup, Ink::kDim, startup_details(run)},
                                 {"compiling", account.compile, Ink::kCyan, ""},
                                 {on_gpu ? "GPU work" : "kernels", account.kernels, Ink::kGreen, estimate},
                                 {"copies", account.copies, Ink::kCyan, ""},
                                 {on_gpu ? "GPU idle" : "idle", account.idle, Ink::kYellow, ""},
                                 {"unseen", run.unseen_s, Ink::kDim, ""},
                                 {"afterwards", account.other - run.unseen_s, Ink::kDim, ""}}};
  const int bar_columns = std::clamp(page.style().columns - kLabelColumns - 9, 0, 24);
  const int time_end = kLabelColumns + bar_columns + 8;
  page.line();
  for (const Row& row : rows) {
    if (row.seconds < kLeastShownShare * run.wall_s && row.ink != Ink::kGreen) continue;
    const std::string time = text::duration(row.seconds);
    page.line(4)
        .put("  ")
        .put(row.label)
        .pad_to(kLabelColumns)
        .put(bar(row.seconds / run.wall_s, bar_columns, page.style().unicode), row.ink);
    page.pad_to(time_end - width_of(time)).put(time);
    if (row.details.empty()) continue;
    if (page.room() < width_of(row.details) + 3) page.line(4).pad_to(1);
    page.put("   ").prose(row.details, Ink::kDim);
  }
}

std::string short_kernel_name(std::string_view name) {
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  if (name.starts_with("void ")) name.remove_prefix(5);
  std::string brief;
  int depth = 0;
  while (!name.empty() && (name.front() != '(' || depth > 0 || name.starts_with(kAnonymous))) {
    size_t taken = 1;
    if (name.starts_with(kAnonymous)) {
      taken = kAnonymous.size();
    } else if (name.starts_with("::")) {
      taken = 2;
      while (!brief.empty() &&
             (std::isalnum(static_cast<unsigned char>(brief.back())) != 0 || brief.back() == '_'))
        brief.pop_back();
    } else {
      depth += (name.front() == '<' ? 1 : 0) - (name.front() == '>' ? 1 : 0);
      brief += name.front();
    }
    name.remove_prefix(taken);
  }
  return brief.empty() ? "(unnamed)" : brief;
}

void add_top_kernels(const RunSummary& run, Page& page) {
  if (run.top_kernels.empty()) return;
  page.line();
  page.line().put("Top kernels", Ink::kBold);
  const bool narrow = page.style().columns < 60;
  for (size_t index = 0; index < std::min(run.top_kernels.size(), kMostKernels); ++index) {
    const TopKernel& kernel = run.top_kernels[index];
    if (index > 0 && kernel.seconds < kLeastShownShare * run.account.kernels) break;
    page.line().put(text::format("{:>9}  ", text::duration(kernel.seconds)));
    const double launches = run.traced_share < 1 ? text::two_digits(kernel.launches) : kernel.launches;
    if (!narrow) page.put(text::format("{:>10} x  ", text::count(launches)), Ink::kDim);
    const std::string name = short_kernel_name(kernel.name);
    const int place_columns = std::max(page.room() / 2, page.room() - width_of(name)) - 2;
    const std::string place =
        kernel.where.known() && !narrow ? "  " + shortened(describe(kernel.where), place_columns) : "";
    page.put(shortened(name, page.room() - width_of(place))).put(place, Ink::kDim);
  }
}

void add_failed_calls(const RunSummary& run, Page& page) {
  // Libraries probe with calls that fail. In a program that succeeded they would only alarm.
  if (run.failed_calls.empty() || run.exit_code == 0) return;
  page.line();
  page.line().put("Failed calls", Ink::kBold);
  for (size_t index = 0; index < std::min(run.failed_calls.size(), kMostFailures); ++index) {
    const FailedCall& failure = run.failed_calls[index];
    page.line(4).put("  - ").prose(text::format(
        "{} gave {} ({}){}{}", failure.call, failure.error, failure.status,
        failure.where.known() ? " at " + describe(failure.where) : "",
        failure.count > 1 ? text::format(", {} times", text::count(static_cast<double>(failure.count)))
                          : ""));
  }
}

}  // namespace gpuwhy::render
