#include "agent/opencl/device_times.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "agent/common/host.h"

namespace gpuwhy::agent::opencl {
namespace {

constexpr size_t kMaxUnfinished = 32768;
// How many unfinished commands of an out-of-order queue are looked past.
constexpr int kLookAhead = 256;
constexpr uint64_t kLockDeadlineNs = 100'000'000;

}  // namespace

bool DeviceTimes::add(const Command& command) {
  const std::scoped_lock lock(added_mutex_);
  if (added_.size() + unfinished_count_ >= kMaxUnfinished) return false;
  added_.push_back(command);
  return true;
}

std::unique_lock<std::recursive_mutex> DeviceTimes::collect() {
  // A callback may call us while it holds a driver's lock that the collecting thread needs.
  std::unique_lock lock(collecting_, std::try_to_lock);
  for (const uint64_t start_ns = now_ns(); !lock && !lock.try_lock();) {
    if (now_ns() - start_ns > kLockDeadlineNs) return lock;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  std::vector<Command> commands = std::exchange(unfinished_, {});
  {
    const std::scoped_lock added_lock(added_mutex_);
    commands.insert(commands.end(), added_.begin(), added_.end());
    added_.clear();
  }
  std::unordered_map<uint64_t, int> passed_over;  // by queue
  std::erase_if(commands, [&](const Command& command) {
    int& passed = passed_over[command.work.handle];
    const bool finished = passed < (command.in_order ? 1 : kLookAhead) && finish(command);
    passed += static_cast<int>(!finished);
    return finished;
  });
  commands.insert(commands.end(), unfinished_.begin(), unfinished_.end());
  unfinished_ = std::move(commands);
  const std::scoped_lock added_lock(added_mutex_);
  unfinished_count_ = unfinished_.size();
  return lock;
}

bool DeviceTimes::holds(cl_event event) const {
  return std::ranges::find(unfinished_, event, &Command::event) != unfinished_.end();
}

bool DeviceTimes::finish(const Command& command) {
  const Api& api = *command.api;
  const auto status = query<cl_int>(api.clGetEventInfo, command.event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (status > CL_COMPLETE) return false;
  const auto time_ns = [&](cl_uint name) {
    return query<cl_ulong>(api.clGetEventProfilingInfo, command.event, name);
  };
  const uint64_t queued_ns = time_ns(CL_PROFILING_COMMAND_QUEUED);
  const uint64_t start_ns = time_ns(CL_PROFILING_COMMAND_START);
  const uint64_t end_ns = time_ns(CL_PROFILING_COMMAND_END);
  api.clReleaseEvent(command.event);
  // A command that failed, or that the driver had nothing to do for, has no times.
  if (status != CL_COMPLETE || queued_ns == 0 || start_ns == 0 || end_ns < start_ns) return true;

  wire::Record work = command.work;
  const uint64_t now = now_ns();
  const uint64_t length_ns = std::min(end_ns - start_ns, now - work.start_ns);
  work.start_ns = std::clamp(start_ns + clock_offset_ns(work, queued_ns), work.start_ns, now - length_ns);
  work.end_ns = work.start_ns + length_ns;
  channel_.append(work);
  return true;
}

// A command is queued during its call, which bounds the offset between the clocks. Moving the estimate only
// as far as each call demands narrows it to the quickest call, and follows drift.
int64_t DeviceTimes::clock_offset_ns(const wire::Record& call, uint64_t queued_ns) {
  const auto least_ns = static_cast<int64_t>(call.start_ns - queued_ns);
  const auto most_ns = least_ns + static_cast<int64_t>(call.end_ns - call.start_ns);
  int64_t& offset_ns = offsets_ns_.try_emplace(call.device, least_ns).first->second;
  offset_ns = std::clamp(offset_ns, least_ns, most_ns);
  return offset_ns;
}

}  // namespace gpuwhy::agent::opencl
