#include "record/timeline/novelty.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMostCopiesKept = 1U << 15U;
constexpr uint64_t kLeastPasses = 3;
// More than the small tensors of any model.
constexpr uint64_t kLeastSmallCopies = 2000;
// What follows a loop has a few kernels of its own, such as a last sum.
constexpr size_t kClosingKernels = 3;

}  // namespace

bool Novelty::is_new(const Work& work) {
  if (work.is_copy) return is_new_copy(work);
  const bool is_first = kernels_.insert(work.name).second;
  if (!is_first && !work.has(wire::kFill)) ++known_runs_;
  return is_first;
}

bool Novelty::is_new_copy(const Work& copy) {
  CopyLine& line = copy_lines_[copy.site];
  if (line.time_ns != 0 && known_runs_ > line.known_runs) ++line.passes;
  if (copy.size < kLargeCopyBytes) ++line.small_copies;
  line.known_runs = known_runs_;
  line.kernel_kinds = kernels_.size();
  line.time_ns = copy.start_ns;
  if (line.passes >= kLeastPasses || (copy.size < kLargeCopyBytes && line.small_copies >= kLeastSmallCopies))
    return false;

  if (copies_.size() >= kMostCopiesKept) copies_.clear();
  constexpr uint64_t kMixer = 0x9e37'79b9'7f4a'7c15;
  return copies_.insert((((copy.device_address * kMixer) + copy.size) * kMixer) + copy.site).second;
}

std::vector<wire::StringId> Novelty::loading_sites(uint64_t first_work_ns, uint64_t last_work_ns) const {
  const uint64_t halfway_ns = first_work_ns + ((last_work_ns - first_work_ns) / 2);
  std::vector<wire::StringId> sites;
  for (const auto& [site, line] : copy_lines_) {
    const size_t later_kinds = kernels_.size() - line.kernel_kinds;
    if (later_kinds > line.kernel_kinds + kClosingKernels || (later_kinds > 0 && line.time_ns < halfway_ns))
      sites.push_back(site);
  }
  return sites;
}

}  // namespace gpuwhy::record
