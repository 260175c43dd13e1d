#include "record/timeline/work_tally.h"

#include <algorithm>

namespace gpuwhy::record {
namespace {

// The part of the span that lies after `from_ns`.
double seconds_after(uint64_t from_ns, uint64_t start_ns, uint64_t end_ns) {
  return to_seconds(end_ns - std::clamp(from_ns, start_ns, end_ns));
}

}  // namespace

CopyKey copy_key(const Work& work) {
  return {.site = work.site,
          .direction = work.direction,
          .pageable = work.has(wire::kPageable),
          .large = work.size >= kLargeCopyBytes};
}

void WorkTally::add(const Work& work, bool is_first, Tally& tally) {
  const double seconds = to_seconds(work.end_ns - work.start_ns);
  if (work.is_copy) {
    CopyTotals& copies = tally.copies[copy_key(work)];
    const auto bytes = static_cast<double>(work.size);
    add_totals(copies, {.count = 1, .bytes = bytes, .seconds = seconds});
    if (!is_first) add_totals(copies, {.repeated_count = 1, .repeated_bytes = bytes});
  } else {
    tally.kernel_s += seconds_after(kernel_until_ns_, work.start_ns, work.end_ns);
    kernel_until_ns_ = std::max(kernel_until_ns_, work.end_ns);
    add_totals(tally.launches[work.site], {.count = 1, .seconds = seconds});
  }
  if (!work.is_copy && !work.has(wire::kFill)) {
    KernelSums& kernel =
        tally.kernels.try_emplace(work.name, KernelSums{.first_site = work.site, .device = work.device})
            .first->second;
    if (kernel.first_site == 0) kernel.first_site = work.site;
    kernel.count += 1;
    kernel.seconds += seconds;
    kernel.block_seconds += static_cast<double>(work.size) * seconds;
    kernel.thread_seconds += static_cast<double>(work.size) * work.block_threads * seconds;
  }

  if (work.start_ns < busy_until_ns_) {
    const uint64_t overlap_end_ns = std::min(work.end_ns, busy_until_ns_);
    add_alone(longest_, longest_is_first_, -seconds_after(shared_until_ns_, work.start_ns, overlap_end_ns),
              tally);
    shared_until_ns_ = std::max(shared_until_ns_, overlap_end_ns);
  }
  if (work.end_ns <= busy_until_ns_) return;
  const double new_s = seconds_after(busy_until_ns_, work.start_ns, work.end_ns);
  tally.busy_s += new_s;
  tally.observed_s += new_s;
  add_alone(work, is_first, new_s, tally);
  busy_until_ns_ = work.end_ns;
  longest_ = work;
  longest_is_first_ = is_first;
}

void WorkTally::add_alone(const Work& work, bool is_first, double seconds, Tally& tally) {
  if (work.is_copy) {
    const auto copies = tally.copies.find(copy_key(work));
    if (!is_first && copies != tally.copies.end()) copies->second.repeated_exposed_s += seconds;
  } else if (const auto kernel = tally.kernels.find(work.name); kernel != tally.kernels.end()) {
    kernel->second.alone_s += seconds;
  }
}

}  // namespace gpuwhy::record
