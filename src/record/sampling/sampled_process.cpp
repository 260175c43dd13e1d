#include "record/sampling/sampled_process.h"

#include <utility>

#include "os/clock.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxWatchedThreads = 16;
constexpr size_t kMaxSearchedThreads = 16;
// Among very many processes a turn may be long in coming, and one sample can't speak for all that time.
constexpr uint64_t kLongestSpanNs = 5'000'000'000;
constexpr uint64_t kClockTickNs = 10'000'000;
constexpr double kSecondsPerNs = 1e-9;

bool is_running(int pid, int tid) {
  const std::optional<TaskStat> stat = thread_stat(pid, tid);
  return stat && stat->running();
}

HostActivity activity_of(const PythonStack& stack, bool running) {
  if (stack.compiling) return HostActivity::kCompiling;
  if (stack.importing) return HostActivity::kImporting;
  return running ? HostActivity::kComputing : HostActivity::kSleeping;
}

}  // namespace

SampledProcess::SampledProcess(int pid, const TaskStat& stat, uint64_t since_ns, SamplingContext& context)
    : pid_(pid),
      context_(&context),
      start_ticks_(stat.start_ticks),
      started_ns_(since_ns),
      sampled_ns_(since_ns),
      cpu_ns_(stat.cpu_ns),
      code_(pid, stat, os::now_ns()) {}

void SampledProcess::watch(int tid) {
  launches_ = true;
  if (tid == pid_ || std::ranges::find(watched_, tid) != watched_.end()) return;
  if (watched_.size() == kMaxWatchedThreads) watched_.erase(watched_.begin());
  watched_.push_back(tid);
}

std::optional<HostSample> SampledProcess::sample(uint64_t now_ns) {
  std::optional<TaskStat> stat = process_stat(pid_);
  if (stat && stat->start_ticks != start_ticks_) stat.reset();
  if (stat) idle_ = std::exchange(cpu_ns_, stat->cpu_ns) == stat->cpu_ns && !stat->running();
  if (!stat || stat->ended()) {
    code_.close();
    return std::nullopt;
  }
  // The state and the stack are read back to back, so that they tell of the same instant.
  const int driver = running_driver(*stat);
  PythonStack stack = stack_of(driver != 0 ? driver : pid_);
  if (stack.site.empty() && driver != 0 && driver != pid_) stack = stack_of(pid_);
  const HostSample sample{.pid = pid_,
                          .activity = activity_of(stack, driver != 0),
                          .place = context_->places.id(stack.site),
                          .time_ns = now_ns,
                          .span_ns = std::min(now_ns - std::exchange(sampled_ns_, now_ns), kLongestSpanNs),
                          .preempted_ns = launches_ || !idle_ ? newly_preempted_ns() : 0};

  const bool others = others_computed(*stat, sample.span_ns);
  // The kernel counts a wait for a core only once it is over, so later samples pay for it.
  unpaid_preempted_ns_ += sample.preempted_ns;
  const uint64_t paid_ns = std::min(unpaid_preempted_ns_, sample.span_ns);
  unpaid_preempted_ns_ -= paid_ns;
  if (sample.activity == HostActivity::kComputing)
    account_.add_computing(sample.place, sample.span_ns - paid_ns);
  if (sample.activity == HostActivity::kImporting)
    account_.add_importing(sample.place, stack.package, sample.span_ns);
  if (sample.activity == HostActivity::kSleeping && others) account_for_others(sample);
  code_.expect(stack.package);
  code_.update(*stat, now_ns, context_->images);
  return sample;
}

// Zero when the main thread and all the watched ones sleep.
int SampledProcess::running_driver(const TaskStat& stat) {
  if (stat.running()) return pid_;
  for (auto tid = watched_.begin(); tid != watched_.end();) {
    const std::optional<TaskStat> thread = thread_stat(pid_, *tid);
    if (thread && thread->running()) return *tid;
    tid = thread ? std::next(tid) : watched_.erase(tid);
  }
  return 0;
}

uint64_t SampledProcess::newly_preempted_ns() {
  const std::map<int, uint64_t> before = std::exchange(preempted_ns_, {});
  uint64_t sum_ns = 0;
  const auto look_at = [&](int tid) {
    const uint64_t total_ns = preempted_ns_[tid] = preempted_ns(pid_, tid);
    if (const auto last = before.find(tid); last != before.end())
      sum_ns += total_ns - std::min(total_ns, last->second);
  };
  look_at(pid_);
  std::ranges::for_each(watched_, look_at);
  return sum_ns;
}

PythonStack SampledProcess::stack_of(int tid) {
  RemotePython* python = code_.python();
  if (python == nullptr) return {};
  if (std::optional<PythonStack> stack = python->stack(tid)) return *std::move(stack);
  if (const std::string why = python->obstacle(); !why.empty())
    context_->miss({.what = "which Python lines took the CPU's time", .why = why});
  return {};
}

// Whether threads other than the main one used enough CPU time to fill this sample. Asking each for its state
// would cost too much where there are hundreds.
bool SampledProcess::others_computed(const TaskStat& stat, uint64_t span_ns) {
  const std::optional<TaskStat> main = stat.threads > 1 ? thread_stat(pid_, pid_) : std::nullopt;
  if (!main) return false;
  // The two counts are rounded apart, so their difference can step back.
  const uint64_t total_ns = std::max(others_cpu_ns_, stat.cpu_ns - std::min(stat.cpu_ns, main->cpu_ns));
  others_unspent_ns_ += total_ns - std::exchange(others_cpu_ns_, total_ns);
  if (others_unspent_ns_ < span_ns) return false;
  others_unspent_ns_ = std::min(others_unspent_ns_ - span_ns, span_ns + kClockTickNs);
  return true;
}

// The time goes to the line of a Python thread that is running, else to the one where the main thread waits.
void SampledProcess::account_for_others(const HostSample& sample) {
  std::vector<RemotePython::Thread> threads;
  if (RemotePython* python = code_.python()) threads = python->threads();
  threads.resize(std::min(threads.size(), kMaxSearchedThreads));
  for (const RemotePython::Thread& thread : threads) {
    if (thread.tid == pid_ || !is_running(pid_, thread.tid)) continue;
    const PythonStack stack = stack_of(thread.tid);
    if (stack.compiling || stack.importing) return;
    if (stack.site.empty()) continue;
    account_.add_computing(context_->places.id(stack.site), sample.span_ns);
    return;
  }
  account_.add_computing(sample.place, sample.span_ns);
}

uint64_t SampledProcess::urgency(uint64_t now_ns) const {
  const uint64_t waited_ns = now_ns - std::min(now_ns, sampled_ns_);
  if (launches_ || pid_ == context_->root_pid) return 32 * waited_ns;
  return idle_ ? waited_ns : 4 * waited_ns;
}

Process SampledProcess::summary() const {
  Process process{.pid = pid_,
                  .started_s = static_cast<double>(started_ns_ - context_->run_start_ns) * kSecondsPerNs,
                  .ended_s = static_cast<double>(sampled_ns_ - context_->run_start_ns) * kSecondsPerNs,
                  .cpu_s = static_cast<double>(cpu_ns_) * kSecondsPerNs};
  code_.summarise(process);
  account_.summarise(context_->places, process);
  return process;
}

}  // namespace gpuwhy::record
