// The driver that loaded us. Nothing here starts it or makes a context.
#pragma once

#include <cuda.h>

#include "agent/common/channel_writer.h"

namespace gpuwhy::agent::cuda {

class DriverApi {
 public:
  DriverApi();

  // Of the newest CUDA that it supports; zero when unknown.
  [[nodiscard]] int major_version() const;
  [[nodiscard]] const char* error_name(CUresult error) const;
  // Writes a record for each device. False while the driver has not finished starting, or if it failed to.
  bool describe_devices(ChannelWriter& channel) const;
  // Lets the calling thread work while the program captures a graph, without spoiling the capture.
  void ignore_captures() const;

 private:
  decltype(&cuDriverGetVersion) version_ = nullptr;
  decltype(&cuGetErrorName) error_name_ = nullptr;
  decltype(&cuDeviceGetCount) device_count_ = nullptr;
  decltype(&cuDeviceGetName) device_name_ = nullptr;
  decltype(&cuDeviceGetAttribute) device_attribute_ = nullptr;
  decltype(&cuThreadExchangeStreamCaptureMode) exchange_capture_mode_ = nullptr;
};

}  // namespace gpuwhy::agent::cuda
