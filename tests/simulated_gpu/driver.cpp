// One GPU with one queue, and about the latencies of a real one. It computes nothing.
#include <cuda.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "tool.h"

std::atomic<const simulated::Tool*> simulated::tool = nullptr;
std::atomic<bool> simulated::in_launch = false;

namespace {

using simulated::now_ns;

constexpr uint64_t kCallNs = 4000;
constexpr uint64_t kLatencyNs = 4000;
constexpr uint64_t kShortestWorkNs = 1000;
constexpr uint64_t kThreadsPerNs = 300;
constexpr uint64_t kPageableBytesPerNs = 6;
constexpr uint64_t kLongestQueueNs = 100'000'000;
constexpr size_t kMemoryBytes = 1UL << 33U;

std::atomic<bool> started = false;
uint64_t busy_until_ns = 0;
uint32_t correlation = 0;

void spin_until(uint64_t time_ns) {
  while (now_ns() < time_ns) {
  }
}

template <typename Body>
CUresult traced(CUpti_CallbackId id, const char* name, const void* arguments, const Body& body) {
  CUresult result = CUDA_SUCCESS;
  uint64_t carried = 0;
  CUpti_CallbackData data{.callbackSite = CUPTI_API_ENTER,
                          .functionName = name,
                          .functionParams = arguments,
                          .functionReturnValue = &result,
                          .correlationData = &carried,
                          .correlationId = ++correlation};
  const simulated::Tool* tool = simulated::tool;
  if (tool != nullptr) tool->on_call(id, data);
  result = body();
  data.callbackSite = CUPTI_API_EXIT;
  if (tool != nullptr) tool->on_call(id, data);
  return result;
}

CUresult enqueue(simulated::Work work, uint64_t duration_ns) {
  spin_until(std::max(now_ns() + kCallNs, busy_until_ns - std::min(busy_until_ns, kLongestQueueNs)));
  work.correlation = correlation;
  work.start_ns = std::max(busy_until_ns, now_ns() + kLatencyNs);
  work.end_ns = busy_until_ns = work.start_ns + kShortestWorkNs + duration_ns;
  if (const simulated::Tool* tool = simulated::tool) tool->on_work(work);
  return CUDA_SUCCESS;
}

CUresult wait() {
  spin_until(busy_until_ns + kLatencyNs);
  return CUDA_SUCCESS;
}

CUresult copy(CUpti_ActivityMemcpyKind direction, size_t bytes) {
  enqueue({.kind = CUPTI_ACTIVITY_KIND_MEMCPY, .size = bytes, .direction = direction},
          bytes / kPageableBytesPerNs);
  return wait();
}

template <typename T>
CUresult give(T* place, T value) {
  *place = value;
  return CUDA_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
CUresult cuInit(unsigned /*flags*/) {
  const char* path = std::getenv("CUDA_INJECTION64_PATH");
  if (void* agent = path == nullptr ? nullptr : dlopen(path, RTLD_NOW))
    reinterpret_cast<int (*)()>(dlsym(agent, "InitializeInjection"))();
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  started = visible == nullptr || visible[0] == '0';
  return started ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDriverGetVersion(int* version) { return give(version, 13000); }
CUresult cuDeviceGetCount(int* count) { return started ? give(count, 1) : CUDA_ERROR_NOT_INITIALIZED; }
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute, CUdevice) { return give(value, 100); }
CUresult cuDevicePrimaryCtxRetain(CUcontext*, CUdevice) { return CUDA_SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }
CUresult cuModuleLoadData(CUmodule*, const void*) { return CUDA_SUCCESS; }
CUresult cuModuleGetFunction(CUfunction*, CUmodule, const char*) { return CUDA_SUCCESS; }
CUresult cuMemsetD32(CUdeviceptr, unsigned, size_t) { return CUDA_SUCCESS; }

CUresult cuGetErrorName(CUresult error, const char** name) {
  return give(name, error == CUDA_ERROR_OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY" : "CUDA_ERROR_UNKNOWN");
}

CUresult cuDeviceGetName(char* name, int length, CUdevice) {
  std::strncpy(name, "Simulated GPU", static_cast<size_t>(length));
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  const cuMemAlloc_v2_params arguments{address, bytes};
  return traced(CUPTI_DRIVER_TRACE_CBID_cuMemAlloc_v2, "cuMemAlloc_v2", &arguments, [&] {
    return bytes > kMemoryBytes ? CUDA_ERROR_OUT_OF_MEMORY : give(address, CUdeviceptr{kMemoryBytes});
  });
}

CUresult cuLaunchKernel(CUfunction, unsigned blocks, unsigned, unsigned, unsigned threads, unsigned, unsigned,
                        unsigned, CUstream, void**, void**) {
  return traced(CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel, "cuLaunchKernel", nullptr, [&] {
    simulated::in_launch = true;
    enqueue({.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, .size = blocks},
            uint64_t{blocks} * threads / kThreadsPerNs);
    simulated::in_launch = false;
    return CUDA_SUCCESS;
  });
}

CUresult cuMemcpyHtoD(CUdeviceptr target, const void* source, size_t bytes) {
  const cuMemcpyHtoD_v2_params arguments{target, source, bytes};
  return traced(CUPTI_DRIVER_TRACE_CBID_cuMemcpyHtoD_v2, "cuMemcpyHtoD_v2", &arguments,
                [&] { return copy(CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, bytes); });
}

CUresult cuMemcpyDtoH(void* target, CUdeviceptr source, size_t bytes) {
  const cuMemcpyDtoH_v2_params arguments{target, source, bytes};
  return traced(CUPTI_DRIVER_TRACE_CBID_cuMemcpyDtoH_v2, "cuMemcpyDtoH_v2", &arguments,
                [&] { return copy(CUPTI_ACTIVITY_MEMCPY_KIND_DTOH, bytes); });
}

CUresult cuCtxSynchronize() {
  return traced(CUPTI_DRIVER_TRACE_CBID_cuCtxSynchronize, "cuCtxSynchronize", nullptr, wait);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
