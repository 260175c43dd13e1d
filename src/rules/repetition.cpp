#include "rules/repetition.h"

#include <algorithm>
#include <array>

#include "rules/cost.h"

namespace gpuwhy::rules {
namespace {

constexpr double kLeastNeedlessCalls = 3;
constexpr uint64_t kLeastRebuilds = 4;
// A program that is specialised for a few sizes needs a build for each.
constexpr uint64_t kLeastVariants = 8;
// Builds that stop before this share of the device's work has passed were a warm-up.
constexpr double kWarmUpShare = 0.75;
// A rise that stopped for this long, against its own length, has levelled off.
constexpr double kLevelShare = 0.5;
constexpr double kClockSlackS = 0.05;

}  // namespace

double needless_calls(const ObjectTotals& row, const Trace& trace) {
  const auto devices = static_cast<double>(std::ranges::count(trace.devices, true, &Device::used));
  const double needless = row.made - (std::max(row.threads, 1.0) * std::max(devices, 1.0));
  return needless >= kLeastNeedlessCalls && row.steps >= kLeastNeedlessCalls ? needless : 0;
}

std::optional<ContextChurn> find_context_churn(const Trace& trace) {
  ContextChurn churn;
  double queues_s = 0;
  for (const ObjectTotals& row : trace.objects) {
    if (needless_calls(row, trace) == 0) continue;
    if (row.kind == ObjectKind::kQueue) queues_s += row.seconds;
    if (row.kind != ObjectKind::kContext) continue;
    churn.making_s += row.seconds;
    if (churn.contexts == nullptr || row.made > churn.contexts->made) churn.contexts = &row;
  }
  if (churn.contexts == nullptr) return std::nullopt;
  churn.making_s += queues_s;
  for (const Rebuilds& row : trace.builds.rebuilds) {
    churn.rebuilds.count += row.new_context.count;
    churn.rebuilds.seconds += row.new_context.seconds;
  }
  churn.leaks = churn.contexts->held >= 0.9 * churn.contexts->made;
  churn.matters =
      worth_flagging(churn.seconds(), trace.timeline.span_s()) || (churn.leaks && churn.rebuilds.count > 0);
  return churn;
}

bool leaks_with_contexts(const ObjectTotals& row, const Trace& trace) {
  const std::optional<ContextChurn> churn = find_context_churn(trace);
  return churn && churn->leaks && (churn->matters || &row != churn->contexts);
}

BuildCost needless_builds(const Rebuilds& row, const Trace& trace) {
  const Timeline& timeline = trace.timeline;
  BuildCost needless = row.same.count >= kLeastRebuilds ? row.same : BuildCost{};
  if (row.new_numbers.count >= kLeastVariants &&
      row.last_s >= timeline.first_work_s + (kWarmUpShare * timeline.span_s())) {
    needless.count += row.new_numbers.count;
    needless.seconds += row.new_numbers.seconds;
  }
  return needless;
}

bool rebuilding_matters(const Trace& trace) {
  double seconds = 0;
  for (const Rebuilds& row : trace.builds.rebuilds) seconds += needless_builds(row, trace).seconds;
  return worth_flagging(seconds, trace.timeline.span_s());
}

bool keeps_growing(const ObjectTotals& row, const Trace& trace) {
  if (!row.growth || !trace.timeline.has_work() || trace.blind_from_s) return false;
  const double level_s = trace.timeline.last_work_s - row.growth->until_s;
  return level_s <= (kLevelShare * (row.growth->until_s - row.growth->from_s)) + kClockSlackS;
}

std::string_view object_word(ObjectKind kind, Backend backend) {
  constexpr std::array<std::string_view, 8> kWords{"context", "queue",  "buffer", "pinned buffer",
                                                   "program", "kernel", "event",  "graph"};
  if (kind == ObjectKind::kQueue && backend == Backend::kCuda) return "stream";
  return kWords.at(static_cast<size_t>(kind));
}

}  // namespace gpuwhy::rules
