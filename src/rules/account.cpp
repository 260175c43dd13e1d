#include "rules/account.h"

#include <algorithm>
#include <map>

namespace gpuwhy::rules {
namespace {

constexpr size_t kMostKernels = 20;
constexpr size_t kMostFailures = 20;

std::vector<const Timeline*> working_timelines(const Run& run) {
  std::vector<const Timeline*> timelines;
  for (const Trace& trace : run.traces) {
    if (trace.timeline.has_work()) timelines.push_back(&trace.timeline);
  }
  std::ranges::sort(timelines, {}, &Timeline::first_work_s);
  return timelines;
}

// When tracing first became impossible in a process that had a device to use.
double blind_from_s(const Run& run) {
  double first_s = run.wall_s;
  for (const Trace& trace : run.traces) {
    if (trace.blind_from_s && !trace.devices.empty()) first_s = std::min(first_s, *trace.blind_from_s);
  }
  return first_s;
}

Account account_of(const Run& run) {
  const std::vector<const Timeline*> timelines = working_timelines(run);
  const double wall_s = std::max(run.wall_s, 0.0);
  if (timelines.empty()) {
    const double blind_s = std::max(blind_from_s(run), 0.0);
    return blind_s < wall_s ? Account{.startup = blind_s, .other = wall_s - blind_s}
                            : Account{.other = wall_s};
  }
  const double first_s = std::min(timelines.front()->first_work_s, wall_s);
  double last_s = first_s;
  Timeline mean;
  const double weight = process_weight(run);
  for (const Timeline* timeline : timelines) {
    last_s = std::clamp(timeline->last_work_s, last_s, wall_s);
    for (const auto field : {&Timeline::kernel_s, &Timeline::copy_s, &Timeline::compile_s,
                             &Timeline::early_compile_s, &Timeline::late_compile_s}) {
      mean.*field += timeline->*field * weight;
    }
  }
  Account account{.startup = first_s, .idle = last_s - first_s, .other = wall_s - last_s};
  const auto take = [](double seconds, double& phase_s) {
    const double taken_s = std::clamp(seconds, 0.0, phase_s);
    phase_s -= taken_s;
    return taken_s;
  };
  account.kernels = take(mean.kernel_s, account.idle);
  account.copies = take(mean.copy_s, account.idle);
  account.compile = take(mean.compile_s, account.idle) + take(mean.early_compile_s, account.startup) +
                    take(mean.late_compile_s, account.other);
  return account;
}

double traced_share(const Run& run) {
  double traced_s = 0;
  double span_s = 0;
  bool sampled = false;
  for (const Timeline* timeline : working_timelines(run)) {
    traced_s += timeline->traced_s;
    span_s += timeline->span_s();
    sampled = sampled || timeline->sampled();
  }
  return sampled && span_s > 0 ? traced_s / span_s : 1;
}

std::vector<TopKernel> top_kernels(const Run& run) {
  const double weight = process_weight(run);
  std::map<std::string, TopKernel> by_name;
  for (const Trace& trace : run.traces) {
    for (const KernelTotals& kernel : trace.timeline.kernels) {
      TopKernel& top = by_name.try_emplace(kernel.name, TopKernel{.name = kernel.name, .where = kernel.where})
                           .first->second;
      top.launches += kernel.count * weight;
      top.seconds += kernel.seconds * weight;
    }
  }
  std::vector<TopKernel> kernels;
  kernels.reserve(by_name.size());
  for (auto& [name, kernel] : by_name) kernels.push_back(std::move(kernel));
  std::ranges::stable_sort(kernels, std::greater{}, &TopKernel::seconds);
  kernels.resize(std::min(kernels.size(), kMostKernels));
  return kernels;
}

std::vector<FailedCall> failed_calls(const Run& run) {
  std::vector<FailedCall> calls;
  for (const Trace& trace : run.traces) {
    for (const FailedCall& failure : trace.failures) {
      const auto same = std::ranges::find_if(calls, [&](const FailedCall& other) {
        return other.call == failure.call && other.status == failure.status && other.where == failure.where;
      });
      if (same != calls.end()) {
        same->count += failure.count;
      } else if (calls.size() < kMostFailures) {
        calls.push_back(failure);
      }
    }
  }
  return calls;
}

// From the process that reached the device first.
void add_startup_details(const Run& run, RunSummary& summary) {
  const Trace* first = nullptr;
  for (const Trace& trace : run.traces) {
    if (trace.timeline.has_work() &&
        (first == nullptr || trace.timeline.first_work_s < first->timeline.first_work_s))
      first = &trace;
  }
  if (first == nullptr) return;
  summary.driver_start_s = std::min(first->driver_start_s, summary.account.startup);
  if (const Process* process = run.process(first->pid)) summary.imports = process->imports;
}

}  // namespace

double process_weight(const Run& run) {
  double covered_s = 0;
  double sum_s = 0;
  double until_s = 0;
  for (const Timeline* timeline : working_timelines(run)) {
    sum_s += timeline->span_s();
    covered_s += std::max(0.0, timeline->last_work_s - std::max(until_s, timeline->first_work_s));
    until_s = std::max(until_s, timeline->last_work_s);
  }
  return sum_s > 0 ? covered_s / sum_s : 1;
}

RunSummary summarise(const Run& run) {
  RunSummary summary{.command = run.command,
                     .wall_s = run.wall_s,
                     .exit_code = run.exit_code,
                     .signal = run.signal,
                     .gpu_used = run.gpu_used(),
                     .account = account_of(run),
                     .traced_share = traced_share(run),
                     .top_kernels = top_kernels(run),
                     .libraries = run.libraries};
  summary.unseen_s = std::min(summary.account.other, run.wall_s - blind_from_s(run));
  add_startup_details(run, summary);
  summary.failed_calls = failed_calls(run);
  return summary;
}

}  // namespace gpuwhy::rules
