#include "agent/cuda/driver_api.h"

#include <array>

#include "agent/common/host.h"
#include "agent/cuda/bind.h"

namespace gpuwhy::agent::cuda {

DriverApi::DriverApi() {
  void* library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return;
  bind(library, "cuDriverGetVersion", version_);
  bind(library, "cuGetErrorName", error_name_);
  bind(library, "cuDeviceGetCount", device_count_);
  bind(library, "cuDeviceGetName", device_name_);
  bind(library, "cuDeviceGetAttribute", device_attribute_);
  bind(library, "cuThreadExchangeStreamCaptureMode", exchange_capture_mode_);
}

int DriverApi::major_version() const {
  int version = 0;
  return version_ != nullptr && version_(&version) == CUDA_SUCCESS ? version / 1000 : 0;
}

const char* DriverApi::error_name(CUresult error) const {
  const char* name = nullptr;
  if (error_name_ != nullptr) error_name_(error, &name);
  return name == nullptr ? "" : name;
}

bool DriverApi::describe_devices(ChannelWriter& channel) const {
  int count = 0;
  if (device_count_ == nullptr || device_name_ == nullptr || device_attribute_ == nullptr ||
      device_count_(&count) != CUDA_SUCCESS) {
    return false;
  }
  for (int device = 0; device < count; ++device) {
    std::array<char, 256> name{};
    int multiprocessors = 0;
    device_name_(name.data(), name.size() - 1, device);
    device_attribute_(&multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device);
    channel.append({.kind = wire::Kind::kDevice,
                    .detail = static_cast<uint8_t>(wire::DeviceType::kGpu),
                    .start_ns = now_ns(),
                    .name = channel.intern(name.data()),
                    .device = static_cast<uint32_t>(device),
                    .size = static_cast<uint64_t>(multiprocessors)});
  }
  return true;
}

void DriverApi::ignore_captures() const {
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  if (exchange_capture_mode_ != nullptr) exchange_capture_mode_(&mode);
}

}  // namespace gpuwhy::agent::cuda
