#include "agent/cuda/activity.h"

#include <array>
#include <cstddef>
#include <cstdlib>
#include <tuple>

#include "agent/common/host.h"

namespace gpuwhy::agent::cuda {
namespace {

// Each CUPTI fills its own newest struct. Those of CUDA 12.0 are a prefix of all the later ones.
using Kernel = CUpti_ActivityKernel9;
using Copy = CUpti_ActivityMemcpy5;
static_assert(offsetof(Kernel, graphId) == offsetof(CUpti_ActivityKernel10, graphId));
static_assert(offsetof(Kernel, name) == offsetof(CUpti_ActivityKernel10, name));
static_assert(offsetof(Copy, graphId) == offsetof(CUpti_ActivityMemcpy6, graphId));
static_assert(offsetof(CUpti_ActivityJit, end) == offsetof(CUpti_ActivityJit2, end));

// CUPTI holds a buffer back until all the work in it is done, so small ones lose less to a kill.
constexpr size_t kBufferBytes = 256U << 10U;
constexpr int kMostBuffers = 64;

constexpr std::array kDeviceWork{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                                 CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET};

// CUPTI's buffer callbacks take no argument of ours.
SharedState* shared = nullptr;
std::atomic<int> buffers_lent = 0;

template <typename Activity>
wire::Record device_work(wire::Kind kind, const Activity& activity) {
  return {.kind = kind,
          .flags = activity.graphId == 0 ? uint16_t{0} : uint16_t{wire::kGraph},
          .start_ns = activity.start,
          .end_ns = activity.end,
          .correlation = activity.correlationId,
          .device = activity.deviceId,
          .handle = activity.streamId};
}

uint64_t volume(int32_t x, int32_t y, int32_t z) {
  return static_cast<uint64_t>(x) * static_cast<uint64_t>(y) * static_cast<uint64_t>(z);
}

wire::Record from_kernel(const Kernel& kernel) {
  wire::Record record = device_work(wire::Kind::kKernel, kernel);
  record.name = kernel.name == nullptr ? 0 : shared->channel.intern(kernel.name);
  record.size = volume(kernel.gridX, kernel.gridY, kernel.gridZ);
  record.value = volume(kernel.blockX, kernel.blockY, kernel.blockZ);
  return record;
}

wire::Direction direction_of(uint8_t kind) {
  switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
      return wire::Direction::kUpload;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
      return wire::Direction::kDownload;
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
      return wire::Direction::kOnHost;
    default:
      return wire::Direction::kOnDevice;
  }
}

template <typename Activity>
wire::Record from_copy(const Activity& copy) {
  wire::Record record = device_work(wire::Kind::kCopy, copy);
  record.detail = static_cast<uint8_t>(direction_of(copy.copyKind));
  record.size = copy.bytes;
  if (copy.srcKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE ||
      copy.dstKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE) {
    record.flags |= wire::kPageable;
  }
  return record;
}

wire::Record from_fill(const CUpti_ActivityMemset4& fill) {
  wire::Record record = device_work(wire::Kind::kKernel, fill);
  record.flags |= wire::kFill;
  return record;
}

wire::Record from_jit(const CUpti_ActivityJit& jit) {
  const bool compiled = jit.jitOperationType == CUPTI_ACTIVITY_JIT_OPERATION_COMPILE;
  return {.kind = wire::Kind::kCompile,
          .flags = compiled ? uint16_t{wire::kJit} : uint16_t{0},
          .start_ns = jit.start,
          .end_ns = jit.end};
}

wire::Record translate(const CUpti_Activity& activity) {
  switch (activity.kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
      return from_kernel(reinterpret_cast<const Kernel&>(activity));
    case CUPTI_ACTIVITY_KIND_MEMCPY:
      return from_copy(reinterpret_cast<const Copy&>(activity));
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
      return from_copy(reinterpret_cast<const CUpti_ActivityMemcpyPtoP4&>(activity));
    case CUPTI_ACTIVITY_KIND_MEMSET:
      return from_fill(reinterpret_cast<const CUpti_ActivityMemset4&>(activity));
    case CUPTI_ACTIVITY_KIND_JIT:
      return from_jit(reinterpret_cast<const CUpti_ActivityJit&>(activity));
    default:
      return {};
  }
}

// What to add to CUPTI's times, which follow the wall clock. The tightest of a few readings is kept, since
// the thread can lose its core in the middle of one.
uint64_t clock_shift_ns(const CuptiApi& cupti) {
  uint64_t shift = 0;
  uint64_t tightest = UINT64_MAX;
  for (int reading = 0; reading < 3; ++reading) {
    uint64_t theirs = 0;
    const uint64_t before = now_ns();
    cupti.timestamp(&theirs);
    const uint64_t spread = now_ns() - before;
    if (spread < tightest) shift = before + (spread / 2) - theirs;
    tightest = std::min(tightest, spread);
  }
  return shift;
}

void read_buffer(uint8_t* buffer, size_t filled_bytes) {
  const CuptiApi& cupti = shared->cupti;
  const uint64_t shift = clock_shift_ns(cupti);
  CUpti_Activity* activity = nullptr;
  while (cupti.next_record(buffer, filled_bytes, &activity) == CUPTI_SUCCESS) {
    wire::Record record = translate(*activity);
    // Work that was still running at a forced flush has no times.
    if (record.start_ns == 0 || record.end_ns < record.start_ns) continue;
    record.start_ns += shift;
    record.end_ns += shift;
    if ((record.flags & wire::kGraph) != 0) shared->graph_nodes.fetch_add(1, std::memory_order_relaxed);
    shared->channel.append(record);
  }
}

// NOLINTBEGIN(*-no-malloc): CUPTI holds the memory between the two callbacks
void CUPTIAPI lend_buffer(uint8_t** buffer, size_t* bytes, size_t* most_records) {
  // Refusing a buffer has crashed some releases of CUPTI, so past the limit it gets ones that are nearly
  // nothing.
  *bytes = buffers_lent.fetch_add(1) < kMostBuffers ? kBufferBytes : kBufferBytes / 64;
  *buffer = static_cast<uint8_t*>(std::malloc(*bytes));
  *most_records = 0;
}

void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t* buffer, size_t /*bytes*/,
                          size_t filled_bytes) {
  const KeepErrno keep_errno;
  if (!shared->forked.load(std::memory_order_relaxed)) {
    size_t dropped = 0;
    shared->cupti.dropped_records(context, stream, &dropped);
    try {
      if (filled_bytes > 0) read_buffer(buffer, filled_bytes);
    } catch (const std::bad_alloc&) {
      ++dropped;
    }
    shared->channel.count_dropped(dropped);
  }
  std::free(buffer);
  buffers_lent.fetch_sub(1);
}
// NOLINTEND(*-no-malloc)

}  // namespace

CUptiResult start_activity(SharedState& state) {
  shared = &state;
  return state.cupti.register_buffers(lend_buffer, take_buffer);
}

CUptiResult trace_device_work(const CuptiApi& cupti, bool on) {
  for (const CUpti_ActivityKind kind : kDeviceWork) {
    const CUptiResult result = on ? cupti.enable_activity(kind) : cupti.disable_activity(kind);
    if (on && result != CUPTI_SUCCESS) return result;
  }
  // Not every CUPTI has these records, and the calls that load code are hooked anyway.
  std::ignore =
      on ? cupti.enable_activity(CUPTI_ACTIVITY_KIND_JIT) : cupti.disable_activity(CUPTI_ACTIVITY_KIND_JIT);
  return CUPTI_SUCCESS;
}

void collect_activity(const CuptiApi& cupti, bool in_window) {
  if (in_window || buffers_lent > 0) cupti.flush(0);
}

void finish_activity(const CuptiApi& cupti) { cupti.flush(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED); }

}  // namespace gpuwhy::agent::cuda
