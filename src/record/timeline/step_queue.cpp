#include "record/timeline/step_queue.h"

#include <algorithm>

namespace gpuwhy::record {
namespace {

constexpr size_t kCallsPerGeneration = 1U << 15U;
constexpr size_t kBatch = 1U << 14U;
constexpr size_t kMostKept = 1U << 16U;
constexpr uint64_t kHoldBackNs = 3'000'000'000;

uint64_t time_of(const Step& step) {
  return std::visit(
      []<typename T>(const T& held) {
        if constexpr (std::is_same_v<T, HostSample>) {
          return held.time_ns;
        } else {
          return held.start_ns;
        }
      },
      step);
}

}  // namespace

void StepQueue::add(const wire::Record& record) {
  using enum wire::Kind;
  switch (record.kind) {
    case kLaunchCall:
    case kCopyCall:
      add_call(record);
      break;
    case kKernel:
    case kCopy:
      add_work(record);
      break;
    case kWaitCall:
      add_host_call(record, HostCall::Type::kWait);
      break;
    case kCreate:
    case kDestroy:
      add_host_call(record, HostCall::Type::kSetup);
      break;
    case kCompile:
      add_host_call(record, HostCall::Type::kCompile);
      break;
    case kWindowOpen:
    case kWindowClose:
      edges_.push_back({.edge = {.start_ns = record.start_ns,
                                 .last_use_ns = record.value,
                                 .opens = record.kind == kWindowOpen},
                        .due_ns = record.start_ns});
      break;
    default:
      break;
  }
}

// A framework's own threads, such as PyTorch's for the backward pass, work for the line that called last.
wire::StringId StepQueue::site_of(const wire::Record& record) {
  if (record.site != 0) last_site_ = record.site;
  return last_site_;
}

void StepQueue::add_call(const wire::Record& record) {
  if (calls_.size() >= kCallsPerGeneration) {
    calls_.swap(older_calls_);
    calls_.clear();
  }
  calls_[record.correlation] = {.start_ns = record.start_ns,
                                .end_ns = std::max(record.start_ns, record.end_ns),
                                .source = record.handle,
                                .destination = record.value,
                                .site = site_of(record),
                                .thread = record.thread,
                                .trace_cost_ns = record.trace_cost_ns,
                                .flags = record.flags,
                                .from_helper_thread = record.site == 0};
}

void StepQueue::add_host_call(const wire::Record& record, HostCall::Type type) {
  if (record.end_ns <= record.start_ns) return;
  steps_.emplace_back(HostCall{.start_ns = record.start_ns,
                               .end_ns = record.end_ns,
                               .site = site_of(record),
                               .thread = record.thread,
                               .type = type,
                               .from_helper_thread = record.site == 0});
}

const StepQueue::Call* StepQueue::find_call(uint32_t correlation) const {
  for (const auto* generation : {&calls_, &older_calls_}) {
    if (const auto found = generation->find(correlation); found != generation->end()) return &found->second;
  }
  return nullptr;
}

void StepQueue::add_work(const wire::Record& record) {
  const bool is_copy = record.kind == wire::Kind::kCopy;
  if (record.end_ns < record.start_ns ||
      (is_copy && record.detail > static_cast<uint8_t>(wire::Direction::kOnHost)))
    return;
  Work work{.start_ns = record.start_ns,
            .end_ns = record.end_ns,
            .call_start_ns = record.start_ns,
            .call_end_ns = record.start_ns,
            .size = record.size,
            .block_threads = static_cast<uint32_t>(record.value),
            .name = record.name,
            .device = record.device,
            .flags = record.flags,
            .is_copy = is_copy,
            .direction = is_copy ? static_cast<wire::Direction>(record.detail) : wire::Direction::kOnDevice};
  if (const Call* call = find_call(record.correlation)) {
    work.call_start_ns = call->start_ns;
    work.call_end_ns = call->end_ns;
    work.site = call->site;
    work.thread = call->thread;
    work.trace_cost_ns = call->trace_cost_ns;
    work.flags |= call->flags;
    work.from_helper_thread = call->from_helper_thread;
    work.device_address = work.direction == wire::Direction::kDownload ? call->source : call->destination;
  }
  newest_work_ns_ = std::max(newest_work_ns_, work.start_ns);
  hold_next_window_for(work);
  const std::optional<Work> ready =
      work.has(wire::kGraph) ? graph_nodes_.exchange(record.handle, work) : work;
  if (ready) steps_.emplace_back(*ready);
}

void StepQueue::hold_next_window_for(const Work& work) {
  const auto later = std::ranges::upper_bound(edges_, work.call_end_ns, {},
                                              [](const HeldEdge& held) { return held.edge.start_ns; });
  const auto opening =
      std::find_if(later, edges_.end(), [](const HeldEdge& held) { return held.edge.opens; });
  if (opening != edges_.end()) opening->due_ns = std::max(opening->due_ns, work.start_ns + 1);
}

size_t StepQueue::pass_edges(size_t first, uint64_t time_ns, const Sink& sink) const {
  for (; first < edges_.size() && edges_[first].due_ns <= time_ns; ++first) sink(edges_[first].edge);
  return first;
}

void StepQueue::release_some(const Sink& sink) {
  if (steps_.size() < sorted_ + kBatch) return;
  const auto unsorted = steps_.begin() + static_cast<std::ptrdiff_t>(sorted_);
  std::ranges::stable_sort(unsorted, steps_.end(), {}, time_of);
  std::ranges::inplace_merge(steps_, unsorted, {}, time_of);
  const auto young =
      std::ranges::lower_bound(steps_, newest_work_ns_ - std::min(newest_work_ns_, kHoldBackNs), {}, time_of);
  const auto end =
      std::max(young, steps_.end() - static_cast<std::ptrdiff_t>(std::min(kMostKept, steps_.size())));
  size_t passed = 0;
  for (auto step = steps_.begin(); step != end; ++step) {
    passed = pass_edges(passed, time_of(*step), sink);
    sink(*step);
  }
  edges_.erase(edges_.begin(), edges_.begin() + static_cast<std::ptrdiff_t>(passed));
  steps_.erase(steps_.begin(), end);
  sorted_ = steps_.size();
}

void StepQueue::peek_all(const Sink& sink) const {
  std::vector<std::pair<uint64_t, const Step*>> in_order;
  in_order.reserve(steps_.size());
  for (const Step& step : steps_) in_order.emplace_back(time_of(step), &step);
  const std::vector<Work> nodes = graph_nodes_.held();
  const std::vector<Step> last_steps(nodes.begin(), nodes.end());
  for (const Step& step : last_steps) in_order.emplace_back(time_of(step), &step);
  std::ranges::stable_sort(in_order, {}, [](const auto& timed) { return timed.first; });
  size_t passed = 0;
  for (const auto& [time_ns, step] : in_order) {
    passed = pass_edges(passed, time_ns, sink);
    sink(*step);
  }
  std::ignore = pass_edges(passed, UINT64_MAX, sink);
}

}  // namespace gpuwhy::record
