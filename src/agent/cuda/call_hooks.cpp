#include "agent/cuda/call_hooks.h"

#include <optional>

#include "agent/common/call_site.h"
#include "agent/common/host.h"
#include "wire/trace_cost.h"

namespace gpuwhy::agent::cuda {
namespace {

// Past the ids in our headers, for the calls of newer drivers.
constexpr CUpti_CallbackId kCallbackIds = CUPTI_DRIVER_TRACE_CBID_SIZE + 256;
// Frameworks register thousands of modules at start-up, each in a few microseconds and without loading it.
constexpr uint64_t kShortestLoadNs = 50'000;

// Most calls that could make or destroy a context only change a reference count. CUPTI reports the real
// thing from inside the call, and it waits here for the call's return, which knows how long it took.
struct ContextChange {
  bool in_call = false;
  std::optional<wire::Record> record;
};
thread_local ContextChange context_change;

}  // namespace

CUptiResult CallHooks::subscribe() {
  const CuptiApi& cupti = state_.cupti;
  if (const CUptiResult result = cupti.subscribe(&subscriber_, on_callback, this); result != CUPTI_SUCCESS)
    return result;
  calls_.resize(kCallbackIds);
  for (CUpti_CallbackId id = 1; id < kCallbackIds; ++id) {
    const char* name = nullptr;
    if (cupti.callback_name(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) == CUPTI_SUCCESS && name != nullptr)
      calls_[id] = classify_call(name);
  }
  hook_calls(false, true);
  cupti.enable_callback(1, subscriber_, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_CONTEXT_CREATED);
  cupti.enable_callback(1, subscriber_, CUPTI_CB_DOMAIN_RESOURCE,
                        CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING);
  return CUPTI_SUCCESS;
}

void CallHooks::unsubscribe() const { state_.cupti.unsubscribe(subscriber_); }

void CallHooks::hook_calls(bool windowed, bool on) const {
  for (CUpti_CallbackId id = 1; id < calls_.size(); ++id) {
    if (calls_[id].role != Role::kIgnored && calls_[id].windowed() == windowed) {
      state_.cupti.enable_callback(on ? 1 : 0, subscriber_, CUPTI_CB_DOMAIN_DRIVER_API, id);
    }
  }
}

void CUPTIAPI CallHooks::on_callback(void* self, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                     const void* data) try {
  const auto& hooks = *static_cast<const CallHooks*>(self);
  if (hooks.state_.forked.load(std::memory_order_relaxed)) return;
  const KeepErrno keep_errno;
  if (domain == CUPTI_CB_DOMAIN_RESOURCE) hooks.on_context(id, *static_cast<const CUpti_ResourceData*>(data));
  if (domain != CUPTI_CB_DOMAIN_DRIVER_API || id >= hooks.calls_.size()) return;

  const auto& info = *static_cast<const CUpti_CallbackData*>(data);
  const DriverCall& call = hooks.calls_[id];
  if (info.callbackSite == CUPTI_API_EXIT) {
    if (call.starts_work()) hooks.state_.gate.leave();
    hooks.on_return(call, info, *info.correlationData);
    if (call.frequent() && hooks.state_.in_window.load(std::memory_order_relaxed)) hooks.after_call_();
    return;
  }
  if (call.starts_work()) hooks.state_.gate.enter();
  if (call.role == Role::kContext) context_change = {.in_call = true};
  *info.correlationData = now_ns();
} catch (const std::bad_alloc&) {
  static_cast<const CallHooks*>(self)->state_.channel.count_dropped(1);
}

void CallHooks::on_context(CUpti_CallbackId id, const CUpti_ResourceData& resource) const {
  const uint64_t now = now_ns();
  wire::Record record{
      .kind = id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED ? wire::Kind::kCreate : wire::Kind::kDestroy,
      .detail = static_cast<uint8_t>(wire::Object::kContext),
      .start_ns = now,
      .end_ns = now,
      .handle = reinterpret_cast<uintptr_t>(resource.context)};
  if (context_change.in_call && !context_change.record) {
    context_change.record = record;
  } else {
    append_call(record);
  }
}

void CallHooks::on_return(const DriverCall& call, const CUpti_CallbackData& data, uint64_t start_ns) const {
  ChannelWriter& channel = state_.channel;
  wire::Record record{.detail = static_cast<uint8_t>(call.object),
                      .flags = call.flags,
                      .end_ns = now_ns(),
                      .correlation = data.correlationId};
  // A call that was already under way when it was hooked has no start.
  record.start_ns = start_ns == 0 || start_ns > record.end_ns ? record.end_ns : start_ns;
  if (call.role == Role::kContext) context_change.in_call = false;
  // A capture ends even when the call that ends it fails.
  if (call.role == Role::kEndCapture && state_.captures > 0) --state_.captures;

  if (const CUresult status = *static_cast<const CUresult*>(data.functionReturnValue);
      status != CUDA_SUCCESS) {
    record.kind = wire::Kind::kFailure;
    record.name = channel.intern(data.functionName);
    record.status = status;
    record.value = channel.intern(state_.driver.error_name(status));
    append_call(record);
    return;
  }
  read_arguments(call.arguments, data.functionParams, record);
  switch (call.role) {
    case Role::kWait:
    case Role::kLaunch:
    case Role::kCopy:
      on_frequent_call(call, record);
      return;
    case Role::kCreate:
      record.kind = wire::Kind::kCreate;
      break;
    case Role::kDestroy:
      // Freeing a null pointer is the customary way to start the runtime.
      if (record.handle == 0) return;
      record.kind = wire::Kind::kDestroy;
      break;
    case Role::kContext:
      if (!context_change.record) return;
      record.kind = context_change.record->kind;
      record.handle = context_change.record->handle;
      break;
    case Role::kCompile:
      if (record.end_ns - record.start_ns < kShortestLoadNs) return;
      record.kind = wire::Kind::kCompile;
      record.detail = 0;
      break;
    case Role::kBeginCapture:
      ++state_.captures;
      return;
    case Role::kEndCapture:
    case Role::kIgnored:
      return;
  }
  append_call(record);
}

void CallHooks::on_frequent_call(const DriverCall& call, wire::Record& record) const {
  const bool is_launch = call.role == Role::kLaunch;
  if (!is_launch) state_.channel.note_use(record.end_ns);
  record.kind = wire::Kind::kWaitCall;
  // A long copy holds the driver's lock, so a window that is due opens just as it returns.
  const bool is_long = !is_launch && record.end_ns - record.start_ns >= wire::kLongWaitNs;
  const bool is_from_pause = is_long && record.start_ns < state_.opened_ns;
  if (state_.in_window.load(std::memory_order_relaxed) && !is_from_pause) {
    if (call.starts_work()) record.kind = is_launch ? wire::Kind::kLaunchCall : wire::Kind::kCopyCall;
    if (state_.captures.load(std::memory_order_relaxed) > 0) record.flags |= wire::kMaybeCaptured;
    record.trace_cost_ns = wire::kCudaTraceCostNs;
    state_.traced_calls.fetch_add(1, std::memory_order_relaxed);
  } else if (!is_long) {
    return;
  }
  append_call(record);
}

void CallHooks::append_call(wire::Record& record) const {
  record.thread = thread_id();
  record.site = capture_site(state_.channel);
  state_.channel.append(record);
}

}  // namespace gpuwhy::agent::cuda
