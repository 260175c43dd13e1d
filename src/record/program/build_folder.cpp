#include "record/program/build_folder.h"

#include <algorithm>

#include "record/demangle.h"
#include "record/program/seconds.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMostSources = 1U << 14U;
constexpr size_t kMostLines = 256;
constexpr size_t kMostKernels = 4096;
constexpr size_t kMostRows = 16;
constexpr size_t kMostLogBytes = 4096;
// Variants that run with this many sizes of work-group are a tuner's, whose job is to build them.
constexpr size_t kLeastTunedSizes = 3;

template <typename Set>
bool seen_before(Set& seen, const typename Set::value_type& value) {
  if (seen.size() == kMostSources) seen.clear();
  return !seen.insert(value).second;
}

void add_cost(BuildCost& sum, const BuildCost& more) {
  sum.count += more.count;
  sum.seconds += more.seconds;
}

// Whole lines, from where the first error is if the log is too long to keep.
std::string shortened(const std::string& log) {
  if (log.size() <= kMostLogBytes) return log;
  const size_t error = log.find("error");
  const std::string part =
      log.substr(error == std::string::npos ? 0 : log.rfind('\n', error) + 1, kMostLogBytes);
  return part.substr(0, part.rfind('\n'));
}

}  // namespace

void BuildFolder::add(const wire::Record& record) {
  if (record.kind == wire::Kind::kLaunchCall) add_launch(record);
  if (record.kind == wire::Kind::kKernel && !options_.empty()) add_kernel(record);
  if (record.kind == wire::Kind::kBuildLog) {
    if (Message* message = message_of(record); message != nullptr) {
      message->log = record.name;
      // A failure was counted at its kCompile.
      message->count += record.status == 0 ? 1 : 0;
    }
  }
  if (record.kind != wire::Kind::kCompile || record.name == 0) return;
  if (options_.size() < kMostLines || options_.contains(record.site)) options_[record.site] = record.name;
  if (record.status == 0) {
    add_success(record);
  } else if (Message* message = message_of(record); message != nullptr) {
    *message = {.site = record.site,
                .status = record.status,
                .options = record.name,
                .count = message->count + 1,
                .successes = successes_,
                .launches = launches_};
  }
}

void BuildFolder::add_success(const wire::Record& build) {
  ++successes_;
  if (build.value == 0) return;
  const bool in_context = seen_before(sources_by_context_, {build.value, build.device});
  const bool same = seen_before(sources_, build.value);
  const bool alike = seen_before(sources_without_numbers_, build.size);
  if (!alike || launches_ == 0 || (lines_.size() == kMostLines && !lines_.contains(build.site))) return;
  Line& line = lines_[build.site];
  BuildCost& exact = in_context ? line.totals.same : line.totals.new_context;
  add_cost(same ? exact : line.totals.new_numbers, {.count = 1, .seconds = seconds_of(build)});
  line.last_ns = build.end_ns;
  if (!same) unlaunched_variant_ = build.site;
}

void BuildFolder::add_launch(const wire::Record& launch) {
  ++launches_;
  if (launch.name == 0 || !unlaunched_variant_) return;
  if (variants_.size() < kMostKernels) variants_[launch.name] = *unlaunched_variant_;
  unlaunched_variant_.reset();
}

BuildFolder::Message* BuildFolder::message_of(const wire::Record& record) {
  const auto found = std::ranges::find_if(messages_, [&](const Message& other) {
    return other.site == record.site && other.status == record.status;
  });
  if (found != messages_.end()) return &*found;
  if (messages_.size() == kMostRows) {
    // The failure that ends a program comes last, and must not be crowded out.
    if (record.status == 0) return nullptr;
    messages_.pop_back();
  }
  return &messages_.emplace_back(Message{.site = record.site, .status = record.status});
}

void BuildFolder::add_kernel(const wire::Record& kernel) {
  if (const auto variant = variants_.find(kernel.name); variant != variants_.end()) {
    std::set<uint64_t>& sizes = lines_.at(variant->second).group_sizes;
    if (sizes.size() < kLeastTunedSizes) sizes.insert(kernel.value);
  }
  if (kernels_.size() == kMostKernels && !kernels_.contains(kernel.name)) return;
  KernelTimes& times = kernels_[kernel.name];
  times.all_s += seconds_of(kernel);
  if ((kernel.flags & wire::kDebugBuild) == 0) return;
  times.debug_s += seconds_of(kernel);
  times.debug_site = kernel.site;
}

Builds BuildFolder::summarise(uint64_t run_start_ns, const Names& names) const {
  Builds builds;
  for (const auto& [site, line] : lines_) {
    const Location where = names.location(site);
    auto row = std::ranges::find(builds.rebuilds, where, &Rebuilds::where);
    if (row == builds.rebuilds.end()) row = builds.rebuilds.insert(row, {.where = where});
    add_cost(row->same, line.totals.same);
    add_cost(row->new_context, line.totals.new_context);
    if (line.group_sizes.size() < kLeastTunedSizes) add_cost(row->new_numbers, line.totals.new_numbers);
    row->last_s = std::max(row->last_s, seconds_between(run_start_ns, line.last_ns));
  }
  for (const Message& message : messages_) {
    builds.messages.push_back({.where = names.location(message.site),
                               .status = message.status,
                               .options = names.text(message.options),
                               .log = shortened(names.text(message.log)),
                               .count = message.count,
                               .built_after = message.status != 0 && successes_ > message.successes,
                               .launched_after = message.status != 0 && launches_ > message.launches});
  }

  std::vector<std::pair<wire::StringId, KernelTimes>> kernels(kernels_.begin(), kernels_.end());
  std::ranges::sort(kernels, std::greater{}, [](const auto& kernel) { return kernel.second.debug_s; });
  for (const auto& [name, times] : kernels) {
    if (times.debug_s == 0 || builds.debug_kernels.size() == kMostRows) break;
    const auto options = options_.find(times.debug_site);
    builds.debug_kernels.push_back({.name = demangle(names.text(name)),
                                    .built_at = names.location(times.debug_site),
                                    .options = options == options_.end() ? "" : names.text(options->second),
                                    .share = times.debug_s / times.all_s});
  }
  return builds;
}

}  // namespace gpuwhy::record
