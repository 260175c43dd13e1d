#include "record/host_sampler.h"

#include <algorithm>
#include <utility>

#include "os/clock.h"
#include "record/sampling/process_tree.h"
#include "record/sampling/sampled_process.h"

namespace gpuwhy::record {
namespace {

// We earn a nanosecond of CPU time for every 80 that pass, and may save up a little for bursts.
constexpr uint64_t kWallPerCredit = 80;
// Searching /proc gets about a quarter of that.
constexpr uint64_t kWallPerDiscovery = 4 * kWallPerCredit;
constexpr uint64_t kShortestStopNs = 500'000'000;
constexpr size_t kMaxLive = 4096;
constexpr size_t kMaxReported = 128;

template <typename Pointer>
void keep_most_important(std::vector<Pointer>& processes) {
  if (processes.size() <= kMaxReported) return;
  std::ranges::stable_sort(processes, std::greater(),
                           [](const Pointer& process) { return process->importance(); });
  processes.resize(kMaxReported);
}

}  // namespace

HostSampler::HostSampler(int root_pid, uint64_t run_start_ns, SiteResolver& resolver)
    : root_pid_(root_pid),
      context_(new SamplingContext{
          .root_pid = root_pid, .run_start_ns = run_start_ns, .places = Places(resolver)}),
      tree_(std::make_unique<ProcessTree>(root_pid)),
      credited_ns_(run_start_ns),
      looked_ns_(run_start_ns),
      discovered_ns_(run_start_ns) {
  adopt(root_pid, run_start_ns);
  if (live_.empty())
    context_->miss({.what = "what the program did on the CPU", .why = "/proc could not be read"});
}

HostSampler::~HostSampler() = default;

void HostSampler::watch_thread(int pid, int tid) {
  if (!live_.contains(pid)) {
    const auto ended = std::ranges::find(ended_, pid, &SampledProcess::pid);
    if (ended != ended_.end()) {
      (*ended)->watch(tid);
      return;
    }
    adopt(pid, os::now_ns());
  }
  if (const auto found = live_.find(pid); found != live_.end()) found->second->watch(tid);
}

// A long time since the last look means that the whole job was stopped, as by Ctrl-Z, which can happen in the
// middle of a round too. The line that it stopped on did not take that time.
uint64_t HostSampler::look_at_clock() {
  const uint64_t now_ns = os::now_ns();
  if (now_ns - std::exchange(looked_ns_, now_ns) > kShortestStopNs) {
    for (const auto& [pid, process] : live_) process->skip_to(now_ns);
  }
  return now_ns;
}

std::vector<HostSample> HostSampler::sample() {
  const uint64_t now_ns = look_at_clock();
  credit_ns_ =
      std::min(kMaxCreditNs, credit_ns_ + static_cast<int64_t>((now_ns - credited_ns_) / kWallPerCredit));
  credited_ns_ = now_ns;
  if (credit_ns_ <= 0) return {};

  const uint64_t limit_ns = own_cpu_ns() + static_cast<uint64_t>(credit_ns_);
  if (now_ns >= next_discovery_ns_) discover(now_ns);
  std::vector<HostSample> samples;
  for (SampledProcess* process : most_overdue_first(now_ns)) {
    if (const std::optional<HostSample> sample = process->sample(look_at_clock())) {
      samples.push_back(*sample);
    } else {
      retire(process->pid());
    }
    credit_ns_ = static_cast<int64_t>(limit_ns - own_cpu_ns());
    if (credit_ns_ <= 0) break;
  }
  return samples;
}

Location HostSampler::location(PlaceId place) const { return context_->places.location(place); }

std::vector<Process> HostSampler::processes() const {
  std::vector<const SampledProcess*> all;
  all.reserve(ended_.size() + live_.size());
  for (const auto& process : ended_) all.push_back(process.get());
  for (const auto& [pid, process] : live_) all.push_back(process.get());
  keep_most_important(all);
  std::vector<Process> summaries(all.size());
  std::ranges::transform(all, summaries.begin(), &SampledProcess::summary);
  std::ranges::sort(summaries, {}, [this](const Process& process) {
    return std::tuple(process.pid != root_pid_, process.started_s, process.pid);
  });
  return summaries;
}

std::vector<int> HostSampler::live_pids() const {
  std::vector<int> pids;
  pids.reserve(live_.size());
  for (const auto& [pid, process] : live_) pids.push_back(pid);
  return pids;
}

std::vector<Unseen> HostSampler::unseen() const { return context_->unseen; }

void HostSampler::adopt(int pid, uint64_t since_ns) {
  if (live_.contains(pid)) return;
  if (live_.size() == kMaxLive) {
    context_->miss({.what = "what some of the program's processes did on the CPU",
                    .why = "thousands of them ran at once"});
    return;
  }
  if (const std::optional<TaskStat> stat = tree_->adopt(pid))
    live_.emplace(pid, std::make_unique<SampledProcess>(pid, *stat, since_ns, *context_));
}

void HostSampler::discover(uint64_t now_ns) {
  const uint64_t before_ns = own_cpu_ns();
  for (const int pid : tree_->new_descendants()) adopt(pid, discovered_ns_);
  discovered_ns_ = now_ns;
  constexpr uint64_t kLongestPauseNs = 2'000'000'000;
  next_discovery_ns_ = now_ns + std::min(kLongestPauseNs, (own_cpu_ns() - before_ns) * kWallPerDiscovery);
}

std::vector<SampledProcess*> HostSampler::most_overdue_first(uint64_t now_ns) const {
  std::vector<SampledProcess*> order;
  order.reserve(live_.size());
  for (const auto& [pid, process] : live_) order.push_back(process.get());
  std::ranges::sort(order, std::greater(),
                    [&](const SampledProcess* process) { return process->urgency(now_ns); });
  return order;
}

void HostSampler::retire(int pid) {
  ended_.push_back(std::move(live_.extract(pid).mapped()));
  if (ended_.size() == 2 * kMaxReported) keep_most_important(ended_);
}

}  // namespace gpuwhy::record
