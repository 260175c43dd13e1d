#include <algorithm>
#include <array>

#include "cli/output.h"
#include "cli/verbs.h"
#include "knowledge/causes.h"
#include "model/saved.h"
#include "model/text.h"

namespace gpuwhy::cli {
namespace {

using render::Ink;
using render::Page;

void add_index(Page& page) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kFamilies{
      {{"no-gpu", "Why there is no GPU work"},
       {"slow", "Why it is slow"},
       {"leak", "Why it leaks, or repeats itself"}}};
  const int title_column = page.style().columns < 60 ? 4 : 28;
  for (const auto& [family, heading] : kFamilies) {
    page.line().put(heading, Ink::kBold);
    for (const std::string& id : knowledge::cause_ids()) {
      const knowledge::Cause cause = knowledge::find_cause(id).value_or(knowledge::Cause{});
      if (cause.family == family)
        page.line(title_column)
            .put("  ")
            .put(id, Ink::kCyan)
            .put("  ")
            .pad_to(title_column)
            .prose(cause.title);
    }
    page.line();
  }
  page.line().prose("For the page about one: gpuwhy explain CAUSE-ID");
}

void add_section(std::string_view heading, std::string_view body, Page& page) {
  page.line();
  page.line().put(heading, Ink::kBold);
  page.line(2).pad_to(2).prose(body);
}

void add_cause(const knowledge::Cause& cause, Page& page) {
  page.line(2).put(cause.id + ": ", Ink::kCyan).prose(cause.title, Ink::kBold);
  page.line();
  page.line().prose(cause.explanation);
  add_section("Evidence", cause.evidence, page);
  if (!cause.silent_when.empty()) add_section("Not reported when", cause.silent_when, page);
  add_section("Fix", knowledge::fix_for(cause.id), page);
  for (const knowledge::Fix& fix : cause.fixes) {
    if (fix.key != "default") page.line(4).pad_to(2).put(fix.key + ": ", Ink::kCyan).prose(fix.text);
  }
}

// A page says nothing about this machine, so as a finding it is only a possible note.
Finding as_note(const knowledge::Cause& cause) {
  return {.id = cause.id,
          .severity = Severity::kNote,
          .certainty = Certainty::kPossible,
          .title = cause.title,
          .evidence = {cause.explanation, cause.evidence},
          .fix = knowledge::fix_for(cause.id)};
}

}  // namespace

int explain_verb(const ExplainOptions& options) {
  Page page(style_for(stdout));
  Report report{.gpuwhy = GPUWHY_VERSION, .verdict = Verdict::kHealthy};
  if (options.cause.empty()) {
    add_index(page);
    for (const std::string& id : knowledge::cause_ids())
      report.findings.push_back(as_note(knowledge::find_cause(id).value_or(knowledge::Cause{})));
  } else if (const auto cause = knowledge::find_cause(options.cause)) {
    add_cause(*cause, page);
    report.findings.push_back(as_note(*cause));
  } else {
    throw UsageError(text::format("no cause is called '{}'; `gpuwhy explain` lists them", options.cause));
  }
  if (!options.json.empty()) write_output(options.json, to_json_text(report));
  if (options.json != "-") write_output("-", page.text());
  return kNothingFound;
}

}  // namespace gpuwhy::cli
