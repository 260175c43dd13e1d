// Which driver calls are watched, and what each means. Calls are known by name rather than by CUPTI's
// numbers, so that the _v2, _ptsz and future variants of a call need no entry of their own.
#pragma once

#include <cstdint>
#include <string_view>

#include "wire/record.h"

namespace gpuwhy::agent::cuda {

enum class Role : uint8_t {
  kIgnored,
  kLaunch,
  kCopy,
  kWait,
  kCreate,
  kDestroy,
  kContext,
  kCompile,
  kBeginCapture,
  kEndCapture
};

// How the call's arguments begin. CUPTI hands them over as a struct.
enum class Arguments : uint8_t {
  kUnread,
  kHandle,          // (handle, ...)
  kHandleSize,      // (handle, size, ...)
  kNewHandle,       // (handle*, ...)
  kNewHandleSize,   // (handle*, size, ...)
  kNewHandlePitch,  // (handle*, pitch*, width, height, ...)
  kTargetSource,    // (destination, source, size, ...)
};

struct DriverCall {
  Role role = Role::kIgnored;
  Arguments arguments = Arguments::kUnread;
  wire::Object object = wire::Object::kContext;
  uint16_t flags = 0;

  // Launches are hooked only inside windows. Copies and waits always are, to tell when the GPU is in use.
  [[nodiscard]] bool windowed() const { return role == Role::kLaunch; }
  [[nodiscard]] bool starts_work() const { return role == Role::kLaunch || role == Role::kCopy; }
  [[nodiscard]] bool frequent() const { return starts_work() || role == Role::kWait; }
};

DriverCall classify_call(std::string_view name);

// Fills the record's handle, size and value from the arguments of a call that succeeded.
void read_arguments(Arguments arguments, const void* values, wire::Record& record);

}  // namespace gpuwhy::agent::cuda
