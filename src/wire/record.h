// What an agent tells the recorder. CUDA and OpenCL write the same records, so each rule is written once.
// Times are CLOCK_MONOTONIC nanoseconds. A field that a kind does not list is zero.
#pragma once

#include <cstdint>

namespace gpuwhy::wire {

// An entry of the channel's string table. Zero is "none".
using StringId = uint32_t;

enum class Kind : uint8_t {
  // Frequent host calls, recorded inside windows only: thread, site, start, end, trace_cost.
  kLaunchCall = 1,  // correlation; flags kGraph, kMaybeCaptured. Fills and device-side sets count as launches
  kCopyCall,        // correlation, size = bytes, handle = source, value = destination; flag kBlocking
  kWaitCall,        // the host waits for the device. Long waits are recorded outside windows too

  // Device work that such a call started: correlation, device, start, end.
  kKernel,  // name, size = blocks, value = threads a block, handle = queue; flags kGraph, kFill
  kCopy,    // detail = Direction, size = bytes, handle = queue; flags kGraph, kPageable

  // Rare host calls, always recorded: thread, site, start, end.
  kCreate,   // detail = Object, handle, size = bytes of memory, device
  kDestroy,  // detail = Object, handle. Written when the program lets go of its last reference
  kCompile,  // a module load or a program build: handle, value = hash of source and options; flag kJit
  kFailure,  // name = the call, status = its error number, value = StringId of the error's name

  // What the agent knows about itself and the process: start.
  kWindowOpen,   // value = the last time that the program was seen to use the device
  kWindowClose,  //
  kDevice,       // device = its index, name, detail = DeviceType, size = compute units
  kInit,         // the driver starts: name = the value of CUDA_VISIBLE_DEVICES, if it is set
  kBlind,        // tracing is impossible from here on: detail = Blindness, name = more about it

  // Written by the OpenCL agent alone: start, and for the first two, site.
  kBuildLog,  // follows its kCompile when the compiler said something: name = the log, status
  kContent,   // what some of the traced copies carried: detail = Direction, size = bytes, value = their hash,
              // handle = host address, device = context; flag kUniform. For a download, correlation and name
              // are those of the thread's latest kGenerator launch
  kGpuOffer,  // a GPU that was on offer when a queue was made on a CPU: name, device = its
              // platform's index, value = StringId of that platform's name, size = its own index there
};

// OpenCL records say more than the above:
//   kCreate            a second one for an event, with kKeptForUse, tells of its late use
//   kContent           status = a hash of the generator's inputs
//   kCreate, kDestroy  handle is a serial number; value = how many objects this one stands for, when sampled;
//                      correlation = a hash that equal programs, or equal kernels, share; flag kKeptForUse
//   kCompile           status, name = the options, device = context, size = a hash that ignores all numbers
//   kLaunchCall        name; flag kGenerator
//   kKernel, kCopy     flag kOnCpu
//   kKernel            flag kDebugBuild, and then site = where it was built. When the driver chooses the size
//                      of the work-groups, each work-item counts as a block
//   kDevice            value = bytes of memory

enum class Direction : uint8_t { kUpload, kDownload, kOnDevice, kOnHost };
enum class DeviceType : uint8_t { kGpu, kCpu, kOther };
enum class Object : uint8_t {
  kContext,
  kQueue,
  kDeviceMemory,
  kPinnedMemory,
  kProgram,
  kKernel,
  kEvent,
  kGraph
};
enum class Blindness : uint8_t { kNoTracer, kTracerFailed, kOwnProfiler };

enum Flag : uint16_t {
  kGraph = 1U << 0U,          // part of a graph replay
  kBlocking = 1U << 1U,       // the call returns only once the copy is done, so it is a wait too
  kPageable = 1U << 2U,       // the host's side of the copy is not pinned
  kFill = 1U << 3U,           // a memset, not one of the program's kernels
  kJit = 1U << 4U,            // source or PTX was compiled, rather than finished code loaded
  kMaybeCaptured = 1U << 5U,  // a graph was being captured, so the call may have started no work
  kOnCpu = 1U << 6U,          // the device is the host's own CPU
  kDebugBuild = 1U << 8U,     // built with optimisation off
  kGenerator = 1U << 9U,      // the kernel's name or source shows a random number generator
  kUniform = 1U << 10U,       // one value over and over, or a mere flag
  kKeptForUse = 1U << 11U,    // an event whose times the program read, or that it waited for among others
};

struct Record {
  Kind kind{};
  uint8_t detail = 0;
  uint16_t flags = 0;
  uint32_t thread = 0;  // the kernel's thread id
  uint64_t start_ns = 0;
  uint64_t end_ns = 0;
  StringId site = 0;  // see site.h
  StringId name = 0;
  uint32_t correlation = 0;  // ties device work to the call that started it
  int32_t status = 0;
  uint32_t device = 0;
  uint32_t trace_cost_ns = 0;
  uint64_t size = 0;
  uint64_t handle = 0;
  uint64_t value = 0;
};
static_assert(sizeof(Record) == 72);

}  // namespace gpuwhy::wire
