#include "model/text.h"
#include "rules/cost.h"
#include "rules/repetition.h"
#include "rules/speed/culprits.h"
#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {
namespace {

// Where contexts are cheap, this many are still worth a word: on a GPU they are not.
constexpr double kLeastNotedContexts = 10;

std::string what_leaks(const Trace& trace, const ObjectTotals& contexts) {
  double bytes = 0;
  for (const ObjectTotals& row : trace.objects) {
    if (row.held >= contexts.held) bytes += row.held_bytes;
  }
  return text::format("none is freed before the next is made: {} pile up{}", text::count(contexts.held),
                      bytes >= 1e6 ? ", with " + text::bytes(bytes) + " of buffers" : "");
}

std::optional<Finding> of_contexts(const Trace& trace, const ContextChurn& churn) {
  const ObjectTotals& contexts = *churn.contexts;
  // A leak that costs no time is handle-leak's.
  if (!churn.matters && (churn.leaks || contexts.made < kLeastNotedContexts)) return std::nullopt;
  Finding finding{.severity = churn.matters ? Severity::kWarning : Severity::kNote,
                  .certainty = Certainty::kProved,
                  .title = text::format("a new context is made {} times{}", text::count(contexts.made),
                                        churn.leaks ? ", and never freed" : ""),
                  .evidence = {text::format("each takes {} to set up",
                                            text::duration(churn.making_s / (contexts.made - 1)))},
                  .where = contexts.where};
  if (churn.matters) finding.seconds = churn.seconds();
  if (churn.rebuilds.count > 0) {
    const auto& worst = *std::ranges::max_element(
        trace.builds.rebuilds, {}, [](const Rebuilds& row) { return row.new_context.seconds; });
    finding.evidence.back() +=
        text::format(", and starts empty: the same source is built {} more times at {}, which takes {}",
                     text::count(static_cast<double>(churn.rebuilds.count)), describe(worst.where),
                     text::duration(churn.rebuilds.seconds));
  }
  if (churn.leaks) finding.evidence.push_back(what_leaks(trace, contexts));
  return finding;
}

std::optional<Finding> of_queues(const Trace& trace) {
  Culprits<ObjectTotals> queues;
  for (const ObjectTotals& row : trace.objects) {
    // Queues that are kept are a pool, or else a leak.
    if (row.kind == ObjectKind::kQueue && needless_calls(row, trace) > row.held) queues.add(row, row.seconds);
  }
  if (!worth_flagging(queues.seconds(), trace.timeline.span_s())) return std::nullopt;
  const double made = queues.sum(&ObjectTotals::made);
  Finding finding{
      .title = text::format("a new {} is made {} times", object_word(ObjectKind::kQueue, trace.backend),
                            text::count(made)),
      .evidence = {text::format("each takes {} to make and free", text::duration(queues.seconds() / made))},
      .where = queues.worst().where,
      .seconds = queues.seconds()};
  queues.name_the_rest(finding);
  return finding;
}

}  // namespace

Findings context_churn(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    const std::optional<ContextChurn> churn = find_context_churn(trace);
    std::optional<Finding> finding = churn ? of_contexts(trace, *churn) : of_queues(trace);
    if (!finding) continue;
    finding->id = "context-churn";
    finding->fix = fix_in_dialect(finding->id, recording.run, trace);
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
