#include "record/program/object_folder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "record/program/seconds.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMostMakers = 4096;
constexpr size_t kMostLive = 1U << 17U;
constexpr size_t kMostLikenesses = 1U << 14U;
// More threads than this are one for each call, not a pool of workers.
constexpr size_t kMostThreads = 256;
// Nor are threads a pool if they outnumber, by this much, the objects that were ever held at once.
constexpr uint64_t kLeastTurnsOfThreads = 10;
constexpr size_t kMostRowsOfKind = 12;

void merge(ObjectTotals& sum, const ObjectTotals& more) {
  for (const auto field : {&ObjectTotals::made, &ObjectTotals::copies, &ObjectTotals::steps,
                           &ObjectTotals::threads, &ObjectTotals::seconds, &ObjectTotals::held,
                           &ObjectTotals::held_bytes, &ObjectTotals::kept_for_use}) {
    sum.*field += more.*field;
  }
  sum.first_s = std::min(sum.first_s, more.first_s);
  if (!sum.growth || !more.growth) return;
  sum.growth->count += more.growth->count;
  sum.growth->bytes += more.growth->bytes;
}

// Growth comes first, so that a row's times are those of its steepest rise.
auto weight_of(const ObjectTotals& row) {
  const Growth growth = row.growth.value_or(Growth{});
  return std::tuple(growth.bytes, growth.count, row.made, -row.first_s);
}

}  // namespace

void ObjectFolder::add(const wire::Record& record) {
  if (record.kind == wire::Kind::kLaunchCall) {
    ++launches_;
    latest_launch_ = record.correlation;
  }
  if (record.kind == wire::Kind::kKernel) add_kernel(record);
  if (record.detail > static_cast<uint8_t>(ObjectKind::kGraph)) return;
  const bool kept = (record.flags & wire::kKeptForUse) != 0;
  if (record.kind == wire::Kind::kCreate && kept) add_late_use(record);
  if (record.kind == wire::Kind::kCreate && !kept) add_made(record);
  if (record.kind == wire::Kind::kDestroy) add_freed(record);
}

void ObjectFolder::add_made(const wire::Record& record) {
  const MakerKey key{static_cast<ObjectKind>(record.detail), record.site};
  if (makers_.size() == kMostMakers && !makers_.contains(key)) return;
  // CUDA gives an address out again only after it was freed, perhaps by a call that is not traced.
  forget(record.handle);
  const uint64_t weight = backend_ == wire::Backend::kOpenCl ? std::max<uint64_t>(record.value, 1) : 1;
  const auto stands_for = static_cast<double>(weight);

  Maker& maker = makers_[key];
  ObjectTotals& totals = maker.totals;
  const bool is_first = totals.made == 0;
  const bool follows_launch = std::exchange(maker.launches_before, launches_) != launches_ && !is_first;
  if (is_first) {
    maker.first_ns = record.start_ns;
    maker.busy_at_first_ns = busy_ns_;
  }
  if (follows_launch) {
    by_launch_before_.erase({std::exchange(maker.launch_before, latest_launch_), key});
    by_launch_before_.emplace(latest_launch_, key);
  }
  if (maker.threads.size() < kMostThreads) maker.threads.insert(record.thread);
  maker.used_after_last_call = 0;
  totals.made += stands_for;
  totals.steps += follows_launch ? 1 : 0;
  totals.seconds += is_first ? 0 : seconds_of(record) * stands_for;
  const bool has_likeness = key.first == ObjectKind::kProgram || key.first == ObjectKind::kKernel;
  if (has_likeness && seen_before(record.correlation)) totals.copies += stands_for;
  if (live_.size() == kMostLive) return;

  maker.floors.add(record.start_ns, maker.held, follows_launch);
  const Holding amount{.count = weight, .bytes = record.size * weight};
  live_[record.handle] = {.maker = key, .amount = amount};
  totals.held = static_cast<double>(maker.held.count += amount.count);
  totals.held_bytes = static_cast<double>(maker.held.bytes += amount.bytes);
  maker.most_held = std::max(maker.most_held, maker.held.count);
}

void ObjectFolder::add_late_use(const wire::Record& record) {
  if (const auto live = live_.find(record.handle); live != live_.end())
    makers_.at(live->second.maker).used_after_last_call += live->second.amount.count;
}

void ObjectFolder::add_kernel(const wire::Record& kernel) {
  busy_ns_ += std::max(kernel.start_ns, kernel.end_ns) - kernel.start_ns;
  auto waiting = by_launch_before_.lower_bound({kernel.correlation, {}});
  for (; waiting != by_launch_before_.end() && waiting->first == kernel.correlation; ++waiting) {
    Maker& maker = makers_.at(waiting->second);
    maker.caught_up_ns = kernel.end_ns;
    maker.busy_ns = busy_ns_ - maker.busy_at_first_ns;
  }
}

// A loop that never waits is over long before its kernels are. Its rise then takes the device's times, or it
// would seem to have levelled off while they ran.
std::optional<Growth> ObjectFolder::growth_of(const Maker& maker, uint64_t run_start_ns) {
  const std::optional<FloorHistory::Rise> rise = maker.floors.rise();
  if (!rise) return std::nullopt;
  const uint64_t until_ns = std::max(rise->until_ns, maker.caught_up_ns);
  const uint64_t later_half_ns = std::min(maker.busy_ns / 2, until_ns - rise->from_ns);
  const uint64_t length_ns = std::max(rise->until_ns - rise->from_ns, later_half_ns);
  return Growth{.count = static_cast<double>(rise->by.count),
                .bytes = static_cast<double>(rise->by.bytes),
                .from_s = seconds_between(run_start_ns, until_ns - length_ns),
                .until_s = seconds_between(run_start_ns, until_ns)};
}

bool ObjectFolder::seen_before(uint32_t likeness) {
  if (likenesses_.size() == kMostLikenesses) likenesses_.clear();
  return likeness != 0 && !likenesses_.insert(likeness).second;
}

void ObjectFolder::add_freed(const wire::Record& record) {
  if (const auto live = live_.find(record.handle); live != live_.end()) {
    const auto stands_for = static_cast<double>(live->second.amount.count);
    ObjectTotals& totals = makers_.at(live->second.maker).totals;
    totals.seconds += seconds_of(record) * stands_for;
    if ((record.flags & wire::kKeptForUse) != 0) totals.kept_for_use += stands_for;
    forget(record.handle);
  }
  // A CUDA context takes its objects with it, and records do not say which those are.
  if (backend_ == wire::Backend::kCuda && record.detail == static_cast<uint8_t>(wire::Object::kContext))
    forget_all();
}

void ObjectFolder::forget(uint64_t handle) {
  const auto live = live_.extract(handle);
  if (!live) return;
  Holding& held = makers_.at(live.mapped().maker).held;
  held.count -= live.mapped().amount.count;
  held.bytes -= live.mapped().amount.bytes;
}

void ObjectFolder::forget_all() {
  std::vector<uint64_t> handles;
  for (const auto& [handle, live] : live_) {
    if (live.maker.first != ObjectKind::kContext) handles.push_back(handle);
  }
  for (const uint64_t handle : handles) forget(handle);
}

std::vector<ObjectTotals> ObjectFolder::summarise(uint64_t run_start_ns, const Names& names) const {
  std::vector<std::pair<ObjectTotals, wire::StringId>> makers;
  for (const auto& [key, maker] : makers_) {
    ObjectTotals row = maker.totals;
    row.kind = key.first;
    // What was made once can't repeat or leak. A context still shows where the device was chosen.
    if (row.made < 2 && row.kind != ObjectKind::kContext) continue;
    const bool thread_for_each_call =
        maker.threads.size() >= kLeastTurnsOfThreads * std::max<uint64_t>(maker.most_held, 1);
    row.threads = static_cast<double>(thread_for_each_call ? maker.most_held : maker.threads.size());
    row.first_s = seconds_between(run_start_ns, maker.first_ns);
    row.kept_for_use = std::max(row.kept_for_use, static_cast<double>(maker.used_after_last_call));
    row.growth = growth_of(maker, run_start_ns);
    makers.emplace_back(row, key.second);
  }
  std::ranges::stable_sort(makers, std::greater{}, [](const auto& maker) { return weight_of(maker.first); });

  std::vector<ObjectTotals> rows;
  std::map<ObjectKind, size_t> resolved;
  for (auto& [row, site] : makers) {
    if (++resolved[row.kind] > kMostRowsOfKind) continue;
    row.where = names.location(site);
    const auto same = std::ranges::find_if(rows, [&row = row](const ObjectTotals& other) {
      return other.kind == row.kind && other.where == row.where;
    });
    if (same == rows.end()) {
      rows.push_back(row);
    } else {
      merge(*same, row);
    }
  }
  return rows;
}

}  // namespace gpuwhy::record
