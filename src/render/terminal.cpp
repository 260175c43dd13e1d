#include "render/terminal.h"

#include <algorithm>

#include "model/text.h"
#include "render/terminal_findings.h"
#include "render/terminal_run.h"

namespace gpuwhy::render {
namespace {

std::string what_happened(const Report& report, const RunSummary& run) {
  const std::string wall = text::duration(run.wall_s);
  const double busy_s = run.account.kernels + run.account.copies;
  if (busy_s > 0) {
    const std::string busy =
        text::format("{}{} of {}", run.traced_share < 1 ? "about " : "", text::duration(busy_s), wall);
    const auto used = std::ranges::find(report.devices, true, &ReportDevice::used);
    if (run.gpu_used == false && used != report.devices.end())
      return text::format("OpenCL ran on the CPU, which it kept busy for {}.", busy);
    return text::format("the GPU was {}busy for {}.", run.unseen_s > 0 ? "seen " : "", busy);
  }
  if (!run.gpu_used)
    return text::format("the program ran for {}, and its use of the GPU could not be seen.", wall);
  if (*run.gpu_used)
    return text::format("the program ran for {} and used the GPU, but its work there could not be seen.",
                        wall);
  return text::format("the program ran for {} and did not use a GPU.", wall);
}

bool idled_unexplained(const Report& report) {
  return report.run && !report.unseen.empty() &&
         report.run->account.idle > report.run->account.kernels + report.run->account.copies;
}

void add_headline(const Report& report, Page& page) {
  page.line(8).put("gpuwhy: ", Ink::kBold);
  if (report.run) page.prose(what_happened(report, *report.run) + " ", Ink::kBold);
  double recoverable_s = 0;
  for (const Finding& finding : report.findings) recoverable_s += finding.seconds.value_or(0);
  const bool failed = report.run && (report.run->signal || report.run->exit_code.value_or(0) != 0);
  if (recoverable_s > 0) {
    page.prose(text::format("About {} can be won back.", text::duration(recoverable_s)), Ink::kYellow);
  } else if (report.verdict == Verdict::kUnknown) {
    page.prose("Too much was unseen to tell more.", Ink::kYellow);
  } else if (report.verdict == Verdict::kHealthy) {
    const bool doubtful = failed || idled_unexplained(report);
    page.prose(doubtful ? "No known cause was found." : "Nothing to fix.",
               doubtful ? Ink::kPlain : Ink::kGreen);
  }
}

void add_ending(const RunSummary& run, Page& page) {
  if (run.exit_code == 0) return;
  page.line(8).pad_to(8);
  if (run.signal) {
    page.prose(text::format("The program was ended by signal {}.", *run.signal));
  } else if (run.exit_code) {
    page.prose(text::format("The program ended with status {}.", *run.exit_code));
  } else {
    page.prose("The program was still running when this was saved.");
  }
}

void add_unseen(const std::vector<Unseen>& list, Page& page) {
  if (list.empty()) return;
  page.line();
  page.line().put("Not seen", Ink::kBold);
  for (const Unseen& unseen : list) page.line(4).put("  - ").prose(unseen.what + ": " + unseen.why);
}

}  // namespace

std::string terminal_text(const Report& report, const Style& style) {
  Page page(style);
  add_headline(report, page);
  if (report.run) {
    add_ending(*report.run, page);
    add_account(*report.run, page);
  }
  add_findings(report.findings, page);
  if (report.run) {
    add_failed_calls(*report.run, page);
    add_top_kernels(*report.run, page);
  }
  add_unseen(report.unseen, page);
  return page.text();
}

}  // namespace gpuwhy::render
