// The host's side: CUPTI's callbacks around driver calls. Driver calls rather than the runtime's, since JAX
// and PyCUDA bypass the runtime.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "agent/cuda/driver_calls.h"
#include "agent/cuda/shared_state.h"

namespace gpuwhy::agent::cuda {

class CallHooks {
 public:
  // `after_call` runs on the program's thread, as each launch, copy or wait in a window returns.
  CallHooks(SharedState& state, std::function<void()> after_call)
      : state_(state), after_call_(std::move(after_call)) {}

  // Takes CUPTI's one subscription, and hooks all calls but launches.
  CUptiResult subscribe();
  void hook_launches(bool on) const { hook_calls(true, on); }
  void unsubscribe() const;

 private:
  static void CUPTIAPI on_callback(void* self, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                   const void* data);
  void hook_calls(bool windowed, bool on) const;
  void on_context(CUpti_CallbackId id, const CUpti_ResourceData& resource) const;
  void on_return(const DriverCall& call, const CUpti_CallbackData& data, uint64_t start_ns) const;
  void on_frequent_call(const DriverCall& call, wire::Record& record) const;
  void append_call(wire::Record& record) const;

  SharedState& state_;
  std::function<void()> after_call_;
  CUpti_SubscriberHandle subscriber_ = nullptr;
  std::vector<DriverCall> calls_;  // by callback id
};

}  // namespace gpuwhy::agent::cuda
