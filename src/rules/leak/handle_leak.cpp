#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/leak/leak_rules.h"
#include "rules/repetition.h"

namespace gpuwhy::rules {
namespace {

constexpr size_t kMostNamed = 3;

// More than a pool, or a cache, would hold.
double least_held(ObjectKind kind, Backend backend) {
  switch (kind) {
    case ObjectKind::kContext:
      return 10;
    case ObjectKind::kQueue:
      return backend == Backend::kCuda ? 300 : 40;
    case ObjectKind::kProgram:
      return 20;
    case ObjectKind::kKernel:
      return 100;
    default:
      return 1000;
  }
}

bool leaks(const ObjectTotals& row, const Trace& trace) {
  if (row.kind == ObjectKind::kDeviceMemory || row.kind == ObjectKind::kPinnedMemory) return false;
  if (row.held < least_held(row.kind, trace.backend) || needless_calls(row, trace) == 0 ||
      !keeps_growing(row, trace) || leaks_with_contexts(row, trace))
    return false;
  // Programs and kernels that all differ are a cache. Those that are rebuilt are repeated-compilation's.
  if (row.kind == ObjectKind::kProgram || row.kind == ObjectKind::kKernel)
    return row.copies >= 0.75 * row.made && !rebuilding_matters(trace);
  return row.kept_for_use < 0.5 * row.made;
}

// Only a sample of the events is followed.
std::string held_at(const ObjectTotals& row, Backend backend) {
  return (row.kind == ObjectKind::kEvent ? "about " : "") +
         text::counted(row.held, object_word(row.kind, backend));
}

}  // namespace

Findings handle_leak(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    std::vector<const ObjectTotals*> rows;
    for (const ObjectTotals& row : trace.objects) {
      if (leaks(row, trace)) rows.push_back(&row);
    }
    if (rows.empty()) continue;
    std::ranges::stable_sort(rows, std::greater{}, [&](const ObjectTotals* row) {
      return row->held / least_held(row->kind, trace.backend);
    });

    const ObjectTotals& worst = *rows.front();
    Finding finding{
        .id = "handle-leak",
        .title = held_at(worst, trace.backend) + " pile up, and their number keeps rising",
        .evidence = {text::format("this line makes them between kernels, and {} of them are still "
                                  "held when it makes the last",
                                  text::percent(worst.held / worst.made))},
        .fix = fix_in_dialect("handle-leak", recording.run, trace),
        .where = worst.where};
    for (size_t i = 1; i < std::min(rows.size(), kMostNamed); ++i) {
      finding.evidence.push_back(
          text::format("also {} from {}", held_at(*rows[i], trace.backend), describe(rows[i]->where)));
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
