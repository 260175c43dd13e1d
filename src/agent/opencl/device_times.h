// Turns the events of traced commands into records of device work, without ever waiting for one.
//
// Events are polled. A completion callback would be simpler, but wakes a driver's thread for every command.
#pragma once

#include <mutex>
#include <unordered_map>
#include <vector>

#include "agent/common/channel_writer.h"
#include "agent/opencl/api.h"

namespace gpuwhy::agent::opencl {

struct Command {
  const Api* api = nullptr;
  cl_event event = nullptr;  // one reference is ours
  bool in_order = true;
  wire::Record work;  // its times are those of the call, until the device's are known
};

class DeviceTimes {
 public:
  explicit DeviceTimes(ChannelWriter& channel) : channel_(channel) {}

  // Takes over the reference, unless too many commands are unfinished already.
  [[nodiscard]] bool add(const Command& command);

  // Records and lets go of the commands that have finished. While the result lives, no others are let go of.
  std::unique_lock<std::recursive_mutex> collect();
  // Needs the result of collect().
  [[nodiscard]] bool holds(cl_event event) const;

 private:
  bool finish(const Command& command);
  int64_t clock_offset_ns(const wire::Record& call, uint64_t queued_ns);

  ChannelWriter& channel_;
  std::mutex added_mutex_;  // never held across a call to the driver
  std::vector<Command> added_;
  size_t unfinished_count_ = 0;

  // Recursive, since letting go of an event can run the program's callbacks.
  std::recursive_mutex collecting_;
  std::vector<Command> unfinished_;
  std::unordered_map<uint32_t, int64_t> offsets_ns_;  // from each device's clock to ours
};

}  // namespace gpuwhy::agent::opencl
