#include "agent/cuda/driver_calls.h"

#include <array>
#include <cstring>

namespace gpuwhy::agent::cuda {
namespace {

using enum Arguments;
using enum Role;
using wire::Object;

struct NamedCall {
  std::string_view name;
  DriverCall call;
};

constexpr std::array kCalls = std::to_array<NamedCall>({
    {"cuLaunchKernel", {kLaunch}},
    {"cuLaunchKernelEx", {kLaunch}},
    {"cuLaunchCooperativeKernel", {kLaunch}},
    {"cuLaunchGrid", {kLaunch}},
    {"cuLaunchGridAsync", {kLaunch}},
    {"cuGraphLaunch", {.role = kLaunch, .flags = wire::kGraph}},
    {"cuCtxSynchronize", {kWait}},
    {"cuStreamSynchronize", {kWait}},
    {"cuEventSynchronize", {kWait}},
    {"cuMemAlloc", {kCreate, kNewHandleSize, Object::kDeviceMemory}},
    {"cuMemAllocAsync", {kCreate, kNewHandleSize, Object::kDeviceMemory}},
    {"cuMemAllocFromPoolAsync", {kCreate, kNewHandleSize, Object::kDeviceMemory}},
    {"cuMemAllocManaged", {kCreate, kNewHandleSize, Object::kDeviceMemory}},
    {"cuMemAllocPitch", {kCreate, kNewHandlePitch, Object::kDeviceMemory}},
    {"cuMemCreate", {kCreate, kNewHandleSize, Object::kDeviceMemory}},
    {"cuMemFree", {kDestroy, kHandle, Object::kDeviceMemory}},
    {"cuMemFreeAsync", {kDestroy, kHandle, Object::kDeviceMemory}},
    {"cuMemRelease", {kDestroy, kHandle, Object::kDeviceMemory}},
    {"cuMemAllocHost", {kCreate, kNewHandleSize, Object::kPinnedMemory}},
    {"cuMemHostAlloc", {kCreate, kNewHandleSize, Object::kPinnedMemory}},
    {"cuMemHostRegister", {kCreate, kHandleSize, Object::kPinnedMemory}},
    {"cuMemFreeHost", {kDestroy, kHandle, Object::kPinnedMemory}},
    {"cuMemHostUnregister", {kDestroy, kHandle, Object::kPinnedMemory}},
    {"cuStreamCreate", {kCreate, kNewHandle, Object::kQueue}},
    {"cuStreamCreateWithPriority", {kCreate, kNewHandle, Object::kQueue}},
    {"cuStreamDestroy", {kDestroy, kHandle, Object::kQueue}},
    {"cuStreamBeginCapture", {kBeginCapture}},
    {"cuStreamBeginCaptureToGraph", {kBeginCapture}},
    {"cuStreamEndCapture", {kEndCapture}},
    {"cuGraphInstantiate", {kCreate, kNewHandle, Object::kGraph}},
    {"cuGraphInstantiateWithFlags", {kCreate, kNewHandle, Object::kGraph}},
    {"cuGraphInstantiateWithParams", {kCreate, kNewHandle, Object::kGraph}},
    {"cuGraphExecDestroy", {kDestroy, kHandle, Object::kGraph}},
    {"cuCtxCreate", {kContext}},
    {"cuCtxDestroy", {kContext}},
    {"cuDevicePrimaryCtxRetain", {kContext}},
    {"cuDevicePrimaryCtxRelease", {kContext}},
    {"cuDevicePrimaryCtxReset", {kContext}},
    {"cuModuleLoad", {kCompile, kNewHandle}},
    {"cuModuleLoadData", {kCompile, kNewHandle}},
    {"cuModuleLoadDataEx", {kCompile, kNewHandle}},
    {"cuModuleLoadFatBinary", {kCompile, kNewHandle}},
    {"cuLibraryLoadData", {kCompile, kNewHandle}},
    {"cuLibraryLoadFromFile", {kCompile, kNewHandle}},
    {"cuLinkAddData", {kCompile}},
    {"cuLinkAddFile", {kCompile}},
    {"cuLinkComplete", {kCompile}},
});

// The calls of CUDA 3.1 and earlier, whose pointers and sizes are 32 bits wide.
bool has_narrow_arguments(std::string_view name) {
  return name == "cuMemAlloc" || name == "cuMemAllocPitch" || name == "cuMemFree" ||
         name == "cuMemAllocHost" ||
         (name.starts_with("cuMemcpy") && name.find("to") == 9 && name.find("_v") == std::string_view::npos);
}

DriverCall classify_copy(std::string_view base) {
  const bool blocking = !base.ends_with("Async");
  if (!blocking) base.remove_suffix(std::string_view("Async").size());
  const bool linear =
      base == "cuMemcpy" || base == "cuMemcpyHtoD" || base == "cuMemcpyDtoH" || base == "cuMemcpyDtoD";
  return {.role = kCopy,
          .arguments = linear ? kTargetSource : kUnread,
          .flags = blocking ? uint16_t{wire::kBlocking} : uint16_t{0}};
}

uint64_t word(const void* values, size_t index) {
  uint64_t value = 0;
  std::memcpy(&value, static_cast<const char*>(values) + (index * sizeof(value)), sizeof(value));
  return value;
}

uint64_t word_behind(const void* values, size_t index) {
  const void* result = static_cast<const void* const*>(values)[index];
  return result == nullptr ? 0 : word(result, 0);
}

}  // namespace

DriverCall classify_call(std::string_view name) {
  if (has_narrow_arguments(name)) return {};
  const std::string_view base = name.substr(0, name.find('_'));
  if (base.starts_with("cuMemset")) return {.role = kLaunch};
  if (base.starts_with("cuMemcpy")) return classify_copy(base);
  for (const NamedCall& known : kCalls) {
    if (known.name == base) return known.call;
  }
  return {};
}

void read_arguments(Arguments arguments, const void* values, wire::Record& record) {
  if (values == nullptr) return;
  switch (arguments) {
    case kUnread:
      break;
    case kHandleSize:
      record.size = word(values, 1);
      [[fallthrough]];
    case kHandle:
      record.handle = word(values, 0);
      break;
    case kNewHandleSize:
      record.size = word(values, 1);
      [[fallthrough]];
    case kNewHandle:
      record.handle = word_behind(values, 0);
      break;
    case kNewHandlePitch:
      record.handle = word_behind(values, 0);
      record.size = word_behind(values, 1) * word(values, 3);
      break;
    case kTargetSource:
      record.value = word(values, 0);
      record.handle = word(values, 1);
      record.size = word(values, 2);
      break;
  }
}

}  // namespace gpuwhy::agent::cuda
