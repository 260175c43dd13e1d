#include "render/terminal_findings.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace gpuwhy::render {
namespace {

constexpr size_t kShownInFull = 3;
constexpr int kLeastSourceColumns = 24;

struct Look {
  std::string_view word;
  Ink ink;
};
constexpr std::array<Look, 3> kBySeverity{
    {{"error", Ink::kRed}, {"warning", Ink::kYellow}, {"note", Ink::kCyan}}};

void add_title(const Finding& finding, Page& page) {
  const Look& look = kBySeverity.at(static_cast<size_t>(finding.severity));
  page.line(2).put(text::format("{}[{}]", look.word, finding.id), look.ink).put(": ");
  page.prose((finding.certainty == Certainty::kPossible ? "possibly, " : "") + finding.title, Ink::kBold);
  if (!finding.seconds) return;
  const std::string saving = "~" + text::duration(*finding.seconds);
  if (page.room() < width_of(saving) + 2) page.line();
  page.put("  ").put(saving, Ink::kYellow);
}

void add_place(const Location& where, Page& page) {
  if (!where.known()) return;
  page.line(6)
      .put("  --> ", Ink::kCyan)
      .prose(where.file.empty() ? describe(where) : text::format("{}:{}", where.file, where.line));
  if (where.source.empty()) return;
  if (page.room() < std::max(kLeastSourceColumns, width_of(where.source)) + 4) page.line().pad_to(2);
  page.put("    ");
  page.put(shortened(where.source, page.room()), Ink::kBold);
}

void add_detail(std::string_view label, std::string_view detail, Page& page) {
  if (!detail.empty()) page.line(5).put("   = ", Ink::kCyan).put(label, Ink::kBold).put(": ").prose(detail);
}

}  // namespace

void add_findings(const std::vector<Finding>& findings, Page& page) {
  size_t shown = 0;
  for (const Finding& finding : findings) {
    page.line();
    add_title(finding, page);
    add_place(finding.where, page);
    const bool in_full = shown++ < kShownInFull;
    if (in_full) {
      for (const std::string& evidence : finding.evidence) add_detail("evidence", evidence, page);
    }
    add_detail("fix", finding.fix, page);
    if (in_full && finding.severity != Severity::kNote)
      add_detail("more", "gpuwhy explain " + finding.id, page);
  }
}

}  // namespace gpuwhy::render
