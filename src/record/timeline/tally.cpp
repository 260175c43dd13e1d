#include "record/timeline/tally.h"

#include <algorithm>

namespace gpuwhy::record {
namespace {

template <typename T, typename... Fields>
void add_fields(T& sum, const T& more, double weight, Fields... fields) {
  ((sum.*fields += more.*fields * weight), ...);
}

}  // namespace

void add_totals(WaitTotals& sum, const WaitTotals& more, double weight) {
  using T = WaitTotals;
  add_fields(sum, more, weight, &T::count, &T::blocked_s, &T::bytes_read, &T::dry_count, &T::idle_s,
             &T::recoverable_s);
}

void add_totals(LaunchTotals& sum, const LaunchTotals& more, double weight) {
  using T = LaunchTotals;
  add_fields(sum, more, weight, &T::count, &T::seconds, &T::starved_count, &T::starved_kernel_s, &T::idle_s);
}

void add_totals(CopyTotals& sum, const CopyTotals& more, double weight) {
  using T = CopyTotals;
  add_fields(sum, more, weight, &T::count, &T::bytes, &T::seconds, &T::idle_s, &T::repeated_count,
             &T::repeated_bytes, &T::repeated_exposed_s);
}

void add_totals(GapTotals& sum, const GapTotals& more, double weight) {
  add_fields(sum, more, weight, &GapTotals::count, &GapTotals::seconds);
  sum.longest_s = std::max(sum.longest_s, more.longest_s * weight);
}

void add_totals(HostWork& sum, const HostWork& more) { sum.seconds += more.seconds; }

void SampleSums::add(const SampleSums& other, double weight) {
  add_fields(*this, other, weight, &SampleSums::sleeping_s, &SampleSums::total_s);
  for (const auto& [place, seconds] : other.computing_s) computing_s[place] += seconds * weight;
}

void Tally::add(const Tally& other, double weight) {
  add_fields(*this, other, weight, &Tally::observed_s, &Tally::kernel_s, &Tally::busy_s);
  for (const auto& [name, more] : other.kernels) {
    using T = KernelSums;
    KernelSums& sum =
        kernels.try_emplace(name, T{.first_site = more.first_site, .device = more.device}).first->second;
    if (sum.first_site == 0) sum.first_site = more.first_site;
    add_fields(sum, more, weight, &T::count, &T::seconds, &T::block_seconds, &T::thread_seconds, &T::alone_s);
  }
  for (const auto& [site, more] : other.waits) {
    WaitSums& sum = waits[site];
    add_totals(sum.totals, more.totals, weight);
    add_fields(sum, more, weight, &WaitSums::recoverable_if_awake_s, &WaitSums::call_share_s);
    for (const auto& [place, seconds] : more.asleep_s) sum.asleep_s[place] += seconds;
  }
  for (const auto& [site, more] : other.launches) add_totals(launches[site], more, weight);
  for (const auto& [key, more] : other.copies) add_totals(copies[key], more, weight);
  for (const auto& [site, more] : other.gaps) {
    add_totals(gaps[site].totals, more.totals, weight);
    gaps[site].samples.add(more.samples, weight);
  }
}

}  // namespace gpuwhy::record
