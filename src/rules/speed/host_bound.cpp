#include <optional>

#include "rules/cost.h"
#include "rules/repetition.h"
#include "rules/speed/culprits.h"
#include "rules/speed/speed_rules.h"

namespace gpuwhy::rules {
namespace {

// Any loop does some bookkeeping between steps.
constexpr double kLeastShareOfSpan = 0.20;
// In shorter gaps, a line that launches kernels is only running its framework's code between two of them.
constexpr double kLongestFrameworkGapS = 1e-3;
// With less of the run than this on the GPU, even one-off work on the CPU is the program's real cost.
constexpr double kDrownedShare = 0.05;
// Launches may have gone on unseen until the next window opened.
constexpr double kLongestPauseS = 1.5;
constexpr double kLeastOneOffS = 0.5;
constexpr double kLeastOneOffShare = 0.30;

std::string best_speed_up(const Run& run, const Trace& trace) {
  const double kernel_s = trace.timeline.kernel_s;
  return text::format(
      "kernels take {} of {}, so even an infinitely fast {} would make this run only {:.2f} times as fast",
      text::duration(kernel_s), text::duration(run.wall_s), device_word(trace),
      run.wall_s / std::max(run.wall_s - kernel_s, 1e-9));
}

template <typename Row>
bool has_row_at(const std::vector<Row>& rows, const Location& where) {
  return std::ranges::find(rows, where, &Row::where) != rows.end();
}

bool is_framework_overhead(const Location& where, const Timeline& timeline) {
  const GapTotals& gaps = timeline.gaps.front();
  return where.known() && has_row_at(timeline.launches, where) &&
         gaps.seconds - gaps.longest_s < kLongestFrameworkGapS * gaps.count;
}

// Its time is repeated-compilation's.
bool rebuilds_programs(const Location& where, const Trace& trace) {
  return has_row_at(trace.builds.rebuilds, where) && (rebuilding_matters(trace) || find_context_churn(trace));
}

std::optional<Finding> in_every_step(const Run& run, const Trace& trace) {
  const Timeline& timeline = trace.timeline;
  if (timeline.gaps.empty()) return std::nullopt;
  Culprits<HostWork> lines;
  for (const HostWork& row : timeline.host_work) {
    if (!is_framework_overhead(row.where, timeline) && !rebuilds_programs(row.where, trace))
      lines.add(row, row.seconds);
  }
  if (!worth_flagging_in_loop(lines.seconds(), timeline, kLeastShareOfSpan)) return std::nullopt;

  // Time without a core is known exactly and gaps only from windows, so a small difference is noise.
  if (timeline.sampled() && lines.seconds() < timeline.gap_preempted_s) return std::nullopt;

  const GapTotals& gaps = timeline.gaps.front();
  const std::string_view device = device_word(trace);
  Finding finding{
      .title = text::format("the {} waits for the program's own work on the CPU, {} of the time", device,
                            text::percent(std::min(1.0, lines.seconds() / timeline.span_s()))),
      .evidence = {text::format("the {} idles {} times, for {} on average, until the call at {}", device,
                                estimated_count(gaps.count, timeline),
                                text::duration(gaps.seconds / gaps.count), describe(gaps.where))},
      .where = gaps.where,
      .seconds = lines.seconds()};
  if (lines.worst().where.known()) {
    finding.where = lines.worst().where;
    finding.evidence.push_back(
        text::format("{} of that is spent computing on this line", text::duration(lines.worst_seconds())));
    lines.name_the_rest(finding);
  } else {
    finding.evidence.emplace_back(
        "the CPU is computing all the while, in the code that leads up to that call");
  }
  finding.evidence.push_back(best_speed_up(run, trace));
  return finding;
}

// On these lines the CPU was starting the driver and its libraries, launching, or spinning in a wait.
bool drives_the_device(const Location& where, const Trace& trace) {
  const Timeline& timeline = trace.timeline;
  return has_row_at(timeline.launches, where) || has_row_at(timeline.waits, where) ||
         has_row_at(timeline.copies, where) || (trace.init && trace.init->where == where);
}

// At most this much of the process's computing was the program's own.
double own_compute_s(const Process& process, const Trace& trace) {
  const Timeline& timeline = trace.timeline;
  double seconds = process.compute_s - trace.setup_s - timeline.kernel_s - timeline.copy_s;
  if (timeline.ended_in_pause) seconds -= kLongestPauseS;
  for (const LaunchTotals& row : timeline.launches) seconds -= row.idle_s;
  for (const WaitTotals& row : timeline.waits) seconds -= row.idle_s;
  for (const CopyTotals& row : timeline.copies) seconds -= row.idle_s;
  return seconds;
}

std::optional<Finding> once(const Run& run, const Trace& trace) {
  const Process* process = run.process(trace.pid);
  if (process == nullptr || trace.blind_from_s) return std::nullopt;
  Culprits<HotLine> lines;
  for (const HotLine& line : process->hot_lines) {
    if (line.where.known() && !drives_the_device(line.where, trace)) lines.add(line, line.seconds);
  }
  const bool has_lines = !process->python_version.empty();
  const double seconds =
      has_lines ? std::min(lines.seconds(), own_compute_s(*process, trace)) : own_compute_s(*process, trace);
  double imports_s = 0;
  for (const ImportTime& import : process->imports) imports_s += import.seconds;
  if (seconds < kLeastOneOffS || seconds < kLeastOneOffShare * (run.wall_s - imports_s)) return std::nullopt;

  const Timeline& timeline = trace.timeline;
  const bool drowned = timeline.kernel_s + timeline.copy_s < kDrownedShare * run.wall_s;
  // Otherwise the computing may well have overlapped with the device's work, unless it lay outside it.
  if (!drowned && seconds > run.wall_s - timeline.span_s() - imports_s) return std::nullopt;
  Finding finding{
      .severity = drowned ? Severity::kWarning : Severity::kNote,
      .title = drowned ? text::format("the {}'s work is drowned by {} of the program's own work on the CPU",
                                      device_word(trace), text::duration(seconds))
                       : text::format("{} go to one-off work on the CPU", text::duration(seconds)),
      .evidence = {best_speed_up(run, trace)}};
  if (drowned) finding.seconds = seconds;
  if (has_lines) {
    finding.where = lines.worst().where;
    finding.evidence.push_back(text::format("{} is spent computing on this line",
                                            text::duration(std::min(lines.worst_seconds(), seconds))));
    lines.name_the_rest(finding);
  }
  return finding;
}

}  // namespace

Findings host_bound(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    // A kernel whose record was lost looks like a gap.
    if (!trace.timeline.has_work() || trace.lost_launches > 0 || recording.run.dropped_records > 0) continue;
    std::optional<Finding> finding = in_every_step(recording.run, trace);
    if (!finding) finding = once(recording.run, trace);
    if (!finding) continue;
    finding->id = "host-bound";
    finding->fix = fix_in_dialect("host-bound", recording.run, trace);
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
