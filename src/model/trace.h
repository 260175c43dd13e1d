// What one agent saw in one process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/builds.h"
#include "model/contents.h"
#include "model/location.h"
#include "model/objects.h"
#include "model/timeline.h"

namespace gpuwhy {

enum class Backend : uint8_t { kCuda, kOpenCl };
enum class DeviceType : uint8_t { kGpu, kCpu, kOther };

struct Device {
  uint32_t index = 0;  // as this process numbers it
  std::string name;
  DeviceType type = DeviceType::kGpu;
  uint32_t compute_units = 0;
  uint64_t memory_bytes = 0;  // zero when unknown
  bool used = false;          // work ran on it
};

// A GPU that OpenCL offered a program which made a queue on a CPU.
struct GpuOffer {
  std::string name;
  std::string platform;
  uint32_t platform_index = 0;
  uint32_t device_index = 0;  // among all devices of its platform
};

struct FailedCall {
  std::string call;
  int status = 0;
  std::string error;  // the status's name
  Location where;
  uint64_t count = 0;
};

// The start of the CUDA driver in a process.
struct DriverInit {
  double at_s = 0;
  Location where;
  std::optional<std::string> visible_devices;  // CUDA_VISIBLE_DEVICES at that moment
};

struct Trace {
  Backend backend = Backend::kCuda;
  int pid = 0;
  std::optional<DriverInit> init;
  std::vector<Device> devices;
  uint64_t contexts = 0;               // made in all
  std::optional<double> blind_from_s;  // when tracing became impossible
  bool cut_off = false;                // the process was still running when the command ended
  uint64_t lost_launches = 0;          // traced calls whose kernels were never reported, if there were many
  double driver_start_s = 0;           // with the first context
  double setup_s = 0;                  // that, and all other calls that make, load or free something
  std::vector<FailedCall> failures;
  Timeline timeline;
  std::vector<GpuOffer> gpu_offers;
  std::vector<ObjectTotals> objects;
  Builds builds;
  Contents contents;
};

}  // namespace gpuwhy
