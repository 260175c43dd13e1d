#include "record/trace_folder.h"

#include <algorithm>

#include "model/text.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMostFailures = 32;
constexpr size_t kMostDevices = 256;

}  // namespace

TraceFolder::TraceFolder(wire::Backend backend, int pid, uint64_t run_start_ns)
    : backend_(backend == wire::Backend::kCuda ? Backend::kCuda : Backend::kOpenCl),
      pid_(pid),
      run_start_ns_(run_start_ns),
      objects_(backend) {}

void TraceFolder::add(const wire::Record& record) {
  timeline_.add(record);
  objects_.add(record);
  builds_.add(record);
  contents_.add(record);
  const uint64_t duration_ns = std::max(record.start_ns, record.end_ns) - record.start_ns;
  switch (record.kind) {
    case wire::Kind::kLaunchCall:
      if ((record.flags & wire::kMaybeCaptured) == 0) ++launch_calls_;
      break;
    case wire::Kind::kKernel:
      ++kernels_;
      break;
    case wire::Kind::kInit:
      init_ = record;
      break;
    case wire::Kind::kBlind:
      if (!blind_) blind_ = record;
      break;
    case wire::Kind::kDevice:
      if (devices_.size() < kMostDevices) devices_[record.device] = record;
      break;
    case wire::Kind::kGpuOffer:
      if (gpu_offers_.size() < kMostDevices) gpu_offers_.push_back(record);
      break;
    case wire::Kind::kFailure:
      add_failure(record);
      break;
    case wire::Kind::kCreate:
      if (record.detail == static_cast<uint8_t>(wire::Object::kContext) && ++contexts_ == 1)
        first_context_ns_ = duration_ns;
      [[fallthrough]];
    case wire::Kind::kDestroy:
    case wire::Kind::kCompile:
      // The driver's own account of a JIT compilation has no thread, and lies inside a call that has.
      if (record.thread != 0) setup_calls_ns_ += duration_ns;
      break;
    default:
      break;
  }
}

void TraceFolder::add_failure(const wire::Record& record) {
  const Failure failure{.call = record.name,
                        .status = record.status,
                        .error = static_cast<wire::StringId>(record.value),
                        .site = record.site};
  if (failures_.size() < kMostFailures || failures_.contains(failure)) ++failures_[failure];
}

// A few are lost at the edge of each window. More are when a process ends without its exit handlers.
uint64_t TraceFolder::lost_launches() const {
  const uint64_t lost = launch_calls_ - std::min(launch_calls_, kernels_);
  return !blind_ && lost >= launch_calls_ / 10 ? lost : 0;
}

double TraceFolder::since_start(uint64_t time_ns) const {
  return to_seconds(std::max(time_ns, run_start_ns_) - run_start_ns_);
}

Trace TraceFolder::summarise(uint64_t last_use_ns, const Names& names, const Places& places) const {
  auto [timeline, used] = timeline_.summarise(run_start_ns_, last_use_ns, names, places);
  Trace trace{.backend = backend_,
              .pid = pid_,
              .contexts = contexts_,
              .lost_launches = lost_launches(),
              .timeline = std::move(timeline)};
  if (init_) {
    trace.init = {
        .at_s = since_start(init_->start_ns),
        .where = names.location(init_->site),
        .visible_devices = init_->name == 0 ? std::nullopt : std::optional(names.text(init_->name))};
  }
  // The agent describes the devices as soon as the driver has started.
  const double init_s =
      init_ && !devices_.empty()
          ? std::max(0.0, since_start(devices_.begin()->second.start_ns) - since_start(init_->start_ns))
          : 0;
  trace.driver_start_s = init_s + to_seconds(first_context_ns_);
  trace.setup_s = init_s + to_seconds(setup_calls_ns_);
  if (blind_) trace.blind_from_s = since_start(blind_->start_ns);
  for (const auto& [index, device] : devices_) {
    trace.devices.push_back(
        {.index = index,
         .name = names.text(device.name),
         .type = static_cast<DeviceType>(std::min(device.detail, static_cast<uint8_t>(DeviceType::kOther))),
         .compute_units = static_cast<uint32_t>(device.size),
         .memory_bytes = device.value,
         .used = used.contains(index)});
  }
  for (const auto& [failure, count] : failures_) {
    trace.failures.push_back({.call = names.text(failure.call),
                              .status = failure.status,
                              .error = names.text(failure.error),
                              .where = names.location(failure.site),
                              .count = count});
  }
  for (const wire::Record& offer : gpu_offers_) {
    trace.gpu_offers.push_back({.name = names.text(offer.name),
                                .platform = names.text(static_cast<wire::StringId>(offer.value)),
                                .platform_index = offer.device,
                                .device_index = static_cast<uint32_t>(offer.size)});
  }
  trace.objects = objects_.summarise(run_start_ns_, names);
  trace.builds = builds_.summarise(run_start_ns_, names);
  trace.contents = contents_.summarise(names);
  return trace;
}

std::optional<Unseen> TraceFolder::blindness(const Names& names) const {
  if (!blind_ || devices_.empty()) return std::nullopt;
  const std::string from_then_on =
      text::format("kernels, copies and waits from {} on", text::duration(since_start(blind_->start_ns)));
  switch (static_cast<wire::Blindness>(blind_->detail)) {
    case wire::Blindness::kOwnProfiler:
      return Unseen{
          from_then_on,
          "the program has a profiler of its own, and CUDA allows only one, so gpuwhy stepped aside"};
    case wire::Blindness::kNoTracer:
      return Unseen{"kernels, copies and waits", names.text(blind_->name)};
    default:
      return Unseen{kernels_ > 0 ? from_then_on : "kernels, copies and waits",
                    "tracing failed: " + names.text(blind_->name)};
  }
}

}  // namespace gpuwhy::record
