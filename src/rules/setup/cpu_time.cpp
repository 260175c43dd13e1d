#include "rules/setup/cpu_time.h"

#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/speed/culprits.h"

namespace gpuwhy::rules {
namespace {

bool starts_the_driver(const Run& run, const Location& where) {
  return std::ranges::any_of(run.traces,
                             [&](const Trace& trace) { return trace.init && trace.init->where == where; });
}

Culprits<HotLine> own_lines(const Run& run, const Process& process) {
  Culprits<HotLine> lines;
  for (const HotLine& line : process.hot_lines) {
    if (line.where.known() && !starts_the_driver(run, line.where)) lines.add(line, line.seconds);
  }
  return lines;
}

// In Python, time on no line of the user's is the interpreter starting and ending.
double own_seconds(const Run& run, const Process& process) {
  double setup_s = 0;
  for (const Trace& trace : run.traces) setup_s += trace.pid == process.pid ? trace.setup_s : 0;
  const double seconds = std::max(process.compute_s - setup_s, 0.0);
  return process.python_version.empty() ? seconds : std::min(seconds, own_lines(run, process).seconds());
}

}  // namespace

double show_cpu_time(const Run& run, Finding& finding) {
  const auto busiest = std::ranges::max_element(
      run.processes, {}, [&](const Process& process) { return own_seconds(run, process); });
  if (busiest == run.processes.end()) return 0;
  const double seconds = own_seconds(run, *busiest);
  if (seconds < kLeastSeconds) return seconds;
  finding.evidence.push_back(text::format("{} computed on the CPU for {} of the run's {}", busiest->program,
                                          text::duration(seconds), text::duration(run.wall_s)));
  if (const Culprits<HotLine> lines = own_lines(run, *busiest); lines.seconds() > 0) {
    finding.where = lines.worst().where;
    finding.evidence.push_back(text::format("{} of that was on this line",
                                            text::duration(std::min(lines.worst_seconds(), seconds))));
    lines.name_the_rest(finding);
  }
  return seconds;
}

}  // namespace gpuwhy::rules
