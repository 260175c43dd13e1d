// The parts of CUPTI that the agent uses, with the real one's traps: there is only one subscriber, and
// switching tracing off in the middle of a launch spoils it for good.
#include <array>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>

#include "tool.h"

namespace {

using simulated::Work;

// Both kinds of record take this much of a buffer.
union Activity {
  CUpti_ActivityKernel10 kernel;
  CUpti_ActivityMemcpy6 copy;
};

std::atomic<CUpti_CallbackFunc> subscriber = nullptr;
void* subscriber_data = nullptr;
std::array<std::atomic<bool>, size_t{2} * CUPTI_DRIVER_TRACE_CBID_SIZE> hooked;
std::array<std::atomic<bool>, CUPTI_ACTIVITY_KIND_COUNT> recorded;
CUpti_BuffersCallbackRequestFunc borrow_buffer = nullptr;
CUpti_BuffersCallbackCompleteFunc return_buffer = nullptr;
std::atomic<bool> spoilt = false;
std::mutex held_mutex;
std::deque<Work> held;

void on_call(CUpti_CallbackId id, const CUpti_CallbackData& data) {
  const CUpti_CallbackFunc callback = subscriber;
  if (callback != nullptr && hooked.at(id)) callback(subscriber_data, CUPTI_CB_DOMAIN_DRIVER_API, id, &data);
}

void on_work(const Work& work) {
  if (spoilt || !recorded.at(work.kind)) return;
  const std::scoped_lock lock(held_mutex);
  held.push_back(work);
}

constexpr simulated::Tool kTool{on_call, on_work};

template <typename Record>
Record record_of(const Work& work) {
  Record record{};
  record.kind = work.kind;
  record.start = work.start_ns;
  record.end = work.end_ns;
  record.correlationId = work.correlation;
  return record;
}

Activity activity_of(const Work& work) {
  if (work.kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    auto copy = record_of<CUpti_ActivityMemcpy6>(work);
    copy.copyKind = static_cast<uint8_t>(work.direction);
    copy.bytes = work.size;
    copy.srcKind = CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
    return {.copy = copy};
  }
  auto kernel = record_of<CUpti_ActivityKernel10>(work);
  kernel.name = "_Z4dampPf";
  kernel.gridX = static_cast<int32_t>(work.size);
  kernel.blockX = 256;
  kernel.gridY = kernel.gridZ = kernel.blockY = kernel.blockZ = 1;
  return {.kernel = kernel};
}

bool oldest_is_done() {
  const std::scoped_lock lock(held_mutex);
  return !held.empty() && held.front().end_ns <= simulated::now_ns();
}

template <typename Place, typename T>
CUptiResult give(Place* place, T value) {
  *place = value;
  return CUPTI_SUCCESS;
}

CUptiResult set_switch(std::atomic<bool>& state, bool on) {
  if (state.exchange(on) && !on && simulated::in_launch) spoilt = true;
  return CUPTI_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUptiResult cuptiGetVersion(uint32_t* version) { return give(version, 130000U); }
CUptiResult cuptiGetResultString(CUptiResult, const char** text) { return give(text, "CUPTI_ERROR_UNKNOWN"); }
CUptiResult cuptiGetTimestamp(uint64_t* time_ns) { return give(time_ns, simulated::now_ns()); }
CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle) { return give(&subscriber, nullptr); }
CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) { return set_switch(recorded.at(kind), true); }
CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) { return set_switch(recorded.at(kind), false); }
CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, uint32_t, size_t* count) { return give(count, 0U); }

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain, uint32_t id, const char** name) {
  static const std::map<uint32_t, const char*> names{
      {CUPTI_DRIVER_TRACE_CBID_cuMemAlloc_v2, "cuMemAlloc_v2"},
      {CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel, "cuLaunchKernel"},
      {CUPTI_DRIVER_TRACE_CBID_cuMemcpyHtoD_v2, "cuMemcpyHtoD_v2"},
      {CUPTI_DRIVER_TRACE_CBID_cuMemcpyDtoH_v2, "cuMemcpyDtoH_v2"},
      {CUPTI_DRIVER_TRACE_CBID_cuCtxSynchronize, "cuCtxSynchronize"}};
  return names.contains(id) ? give(name, names.at(id)) : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void* data) {
  if (subscriber != nullptr) return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  subscriber_data = data;
  simulated::tool = &kTool;
  return give(&subscriber, callback);
}

CUptiResult cuptiEnableCallback(uint32_t on, CUpti_SubscriberHandle, CUpti_CallbackDomain domain,
                                CUpti_CallbackId id) {
  return domain == CUPTI_CB_DOMAIN_DRIVER_API ? set_switch(hooked.at(id), on != 0) : CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc borrow,
                                           CUpti_BuffersCallbackCompleteFunc give_back) {
  borrow_buffer = borrow;
  return give(&return_buffer, give_back);
}

CUptiResult cuptiActivityFlushAll(uint32_t /*flags*/) {
  while (oldest_is_done()) {
    uint8_t* buffer = nullptr;
    size_t bytes = 0;
    size_t most_records = 0;
    size_t filled = 0;
    borrow_buffer(&buffer, &bytes, &most_records);
    for (; filled + sizeof(Activity) <= bytes && oldest_is_done(); filled += sizeof(Activity)) {
      const std::scoped_lock lock(held_mutex);
      const Activity activity = activity_of(held.front());
      std::memcpy(buffer + filled, &activity, sizeof(activity));
      held.pop_front();
    }
    return_buffer(nullptr, 0, buffer, bytes, filled);
  }
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(uint8_t* buffer, size_t filled, CUpti_Activity** record) {
  uint8_t* next = *record == nullptr ? buffer : reinterpret_cast<uint8_t*>(*record) + sizeof(Activity);
  return next < buffer + filled ? give(record, reinterpret_cast<CUpti_Activity*>(next))
                                : CUPTI_ERROR_MAX_LIMIT_REACHED;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
