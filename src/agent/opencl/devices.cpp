#include "agent/opencl/devices.h"

#include <algorithm>
#include <array>

#include "agent/common/host.h"

namespace gpuwhy::agent::opencl {
namespace {

constexpr size_t kMaxDevices = 256;
constexpr cl_uint kMaxListed = 32;
constexpr cl_uint kIntel = 0x8086;
// Intel's GPUs count each execution unit as a compute unit, though one work-group spreads over up to this
// many.
constexpr cl_uint kIntelUnitsPerGroup = 16;

}  // namespace

wire::DeviceType type_of(const Api& api, cl_device_id device) {
  const auto type = query<cl_device_type>(api.clGetDeviceInfo, device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return wire::DeviceType::kGpu;
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? wire::DeviceType::kCpu : wire::DeviceType::kOther;
}

uint32_t Devices::index_of(const Api& next, cl_device_id device) {
  std::unique_lock lock(mutex_);
  const auto index = static_cast<uint32_t>(std::ranges::find(known_, device) - known_.begin());
  if (index < known_.size() || index == kMaxDevices) return index;
  known_.push_back(device);
  lock.unlock();
  describe(next, device, index);
  return index;
}

void Devices::describe(const Api& next, cl_device_id device, uint32_t index) {
  const wire::DeviceType type = type_of(next, device);
  auto units = query<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
  if (type == wire::DeviceType::kGpu &&
      query<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_VENDOR_ID) == kIntel) {
    units = std::max(units / kIntelUnitsPerGroup, 1U);
  }
  channel_.append({.kind = wire::Kind::kDevice,
                   .detail = static_cast<uint8_t>(type),
                   .start_ns = now_ns(),
                   .name = channel_.intern(query_text(next.clGetDeviceInfo, device, CL_DEVICE_NAME)),
                   .device = index,
                   .size = units,
                   .value = query<cl_ulong>(next.clGetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE)});
  if (type == wire::DeviceType::kCpu && !gpus_listed_.exchange(true)) list_gpus(next);
}

void Devices::list_gpus(const Api& next) {
  std::array<cl_platform_id, kMaxListed> platforms{};
  cl_uint platform_count = 0;
  if (next.clGetPlatformIDs == nullptr ||
      next.clGetPlatformIDs(kMaxListed, platforms.data(), &platform_count) != CL_SUCCESS) {
    return;
  }
  for (cl_uint p = 0; p < std::min(platform_count, kMaxListed); ++p) {
    // Each platform is asked through its own table, since `next` may be one driver's.
    const Api* api = *reinterpret_cast<const Api* const*>(platforms[p]);
    if (api->clGetDeviceIDs == nullptr) api = &next;
    std::array<cl_device_id, kMaxListed> devices{};
    cl_uint count = 0;
    if (api->clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, kMaxListed, devices.data(), &count) !=
        CL_SUCCESS)
      continue;
    for (cl_uint d = 0; d < std::min(count, kMaxListed); ++d) {
      if (type_of(*api, devices[d]) != wire::DeviceType::kGpu ||
          query<cl_bool>(api->clGetDeviceInfo, devices[d], CL_DEVICE_AVAILABLE) == CL_FALSE) {
        continue;
      }
      channel_.append(
          {.kind = wire::Kind::kGpuOffer,
           .start_ns = now_ns(),
           .name = channel_.intern(query_text(api->clGetDeviceInfo, devices[d], CL_DEVICE_NAME)),
           .device = p,
           .size = d,
           .value = channel_.intern(query_text(api->clGetPlatformInfo, platforms[p], CL_PLATFORM_NAME))});
    }
  }
}

}  // namespace gpuwhy::agent::opencl
