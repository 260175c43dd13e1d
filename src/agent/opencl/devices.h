#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "agent/common/channel_writer.h"
#include "agent/opencl/api.h"

namespace gpuwhy::agent::opencl {

wire::DeviceType type_of(const Api& api, cl_device_id device);

// Numbers the devices that the program makes queues on, and describes each to the recorder once.
class Devices {
 public:
  explicit Devices(ChannelWriter& channel) : channel_(channel) {}

  uint32_t index_of(const Api& next, cl_device_id device);

 private:
  void describe(const Api& next, cl_device_id device, uint32_t index);
  void list_gpus(const Api& next);

  ChannelWriter& channel_;
  std::mutex mutex_;
  std::vector<cl_device_id> known_;
  std::atomic<bool> gpus_listed_ = false;
};

}  // namespace gpuwhy::agent::opencl
