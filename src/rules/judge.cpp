#include "rules/judge.h"

#include <algorithm>
#include <tuple>

#include "model/text.h"
#include "rules/account.h"
#include "rules/cost.h"

namespace gpuwhy::rules {
namespace {

// Processes that run the same code have the same faults.
Findings merge_across_processes(const Findings& findings, double weight) {
  Findings merged;
  for (Finding finding : findings) {
    if (finding.seconds) *finding.seconds *= weight;
    const auto same = std::ranges::find_if(merged, [&](const Finding& other) {
      return other.id == finding.id && other.severity == finding.severity && other.where == finding.where &&
             (finding.where.known() || finding.seconds || other.title == finding.title);
    });
    if (same == merged.end()) {
      merged.push_back(std::move(finding));
    } else if (finding.seconds) {
      same->seconds = same->seconds.value_or(0) + *finding.seconds;
    }
  }
  return merged;
}

bool keeps_work_off_gpu(const Finding& finding) {
  const auto among = [&](const std::vector<Rule>& rules) {
    return std::ranges::find(rules, finding.id, &Rule::id) != rules.end();
  };
  return finding.severity == Severity::kError && (among(setup_rules()) || among(opencl_rules()));
}

bool mostly_seen(const Trace& trace) {
  double launches = 0;
  for (const LaunchTotals& row : trace.timeline.launches) launches += row.count;
  return trace.timeline.has_work() && !trace.cut_off && static_cast<double>(trace.lost_launches) <= launches;
}

bool saw_too_little(const Run& run, const RunSummary& summary) {
  const Account& account = summary.account;
  if (!summary.gpu_used || (*summary.gpu_used && !run.has_device_work())) return true;
  // The driver started and offered nothing, for a reason that no rule could name.
  const bool refused =
      std::ranges::any_of(run.traces, [](const Trace& trace) { return trace.init && trace.devices.empty(); });
  if (run.has_device_work() && std::ranges::none_of(run.traces, mostly_seen)) return true;
  // Without a core, the program could not show what else holds it up.
  const auto starved = [](const Trace& trace) {
    return worth_flagging(trace.timeline.gap_preempted_s, trace.timeline.span_s(), 0.5);
  };
  if (std::ranges::any_of(run.traces, starved)) return true;
  if (refused && !run.has_device_work()) return true;
  return summary.unseen_s > account.kernels + account.copies + account.idle;
}

Verdict verdict_of(const Findings& findings, const Run& run, const RunSummary& summary) {
  if (std::ranges::any_of(findings, keeps_work_off_gpu)) return Verdict::kNoGpu;
  if (std::ranges::any_of(findings,
                          [](const Finding& finding) { return finding.severity != Severity::kNote; }))
    return Verdict::kProblems;
  // Whenever the set-up rules can tell why there was no work, they leave at least a note.
  if (findings.empty() && !run.has_device_work()) return Verdict::kUnknown;
  return saw_too_little(run, summary) ? Verdict::kUnknown : Verdict::kHealthy;
}

// Idle time that no rule could put down to the program.
void add_unexplained_gaps(const Run& run, std::vector<Unseen>& unseen) {
  constexpr double kLeastShareOfSpan = 0.2;
  const auto add = [&](double Timeline::* field, std::string_view what, std::string_view why) {
    const auto trace = std::ranges::find_if(run.traces, [&](const Trace& one) {
      return worth_flagging(one.timeline.*field, one.timeline.span_s(), kLeastShareOfSpan);
    });
    if (trace == run.traces.end()) return;
    unseen.push_back({text::format("{} while the {} idled for {}", what, device_word(*trace),
                                   text::duration(trace->timeline.*field)),
                      std::string(why)});
  };
  // Sleep is no fault in a server, and may be one in a training loop. Nothing observed tells them apart.
  add(&Timeline::gap_sleep_s, "what the program was waiting for",
      "its thread slept, and gpuwhy can't tell a wait for requests from a wait for a data loader or a disk");
  add(&Timeline::gap_preempted_s, "what held the CPU's cores",
      "the program's thread was ready to run, and no core was free for it");
}

std::vector<ReportDevice> devices_of(const Run& run) {
  std::vector<ReportDevice> devices;
  for (const Trace& trace : run.traces) {
    for (const Device& seen : trace.devices) {
      const auto same = std::ranges::find_if(devices, [&](const ReportDevice& other) {
        return other.backend == trace.backend && other.name == seen.name;
      });
      if (same == devices.end()) {
        devices.push_back(
            {.backend = trace.backend, .name = seen.name, .type = seen.type, .used = seen.used});
      } else {
        same->used = same->used || seen.used;
      }
    }
  }
  return devices;
}

}  // namespace

std::vector<Rule> all_rules() {
  std::vector<Rule> rules;
  for (const auto& family : {setup_rules(), opencl_rules(), speed_rules(), waste_rules(), leak_rules()})
    rules.insert(rules.end(), family.begin(), family.end());
  return rules;
}

Report judge(const Recording& recording) {
  const Run& run = recording.run;
  Findings findings;
  for (const Rule& rule : all_rules()) {
    const Findings found = rule.judge(recording);
    findings.insert(findings.end(), found.begin(), found.end());
  }
  findings = merge_across_processes(findings, process_weight(run));
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    // A note about the program says more than the note that this machine has no GPU.
    const bool goes_last = finding.severity == Severity::kNote && finding.id == "no-gpu-hardware";
    return std::tuple(finding.severity, goes_last, -finding.seconds.value_or(0));
  });

  const RunSummary summary = summarise(run);
  Report report{.verdict = verdict_of(findings, run, summary),
                .findings = std::move(findings),
                .unseen = run.unseen,
                .machine = recording.machine,
                .run = summary,
                .devices = devices_of(run)};
  report.unseen.insert(report.unseen.end(), recording.machine.unseen.begin(), recording.machine.unseen.end());
  add_unexplained_gaps(run, report.unseen);
  return report;
}

}  // namespace gpuwhy::rules
