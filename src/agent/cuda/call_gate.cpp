#include "agent/cuda/call_gate.h"

#include "agent/common/host.h"

namespace gpuwhy::agent::cuda {
namespace {

// A thread that we hold up may have a lock that the change needs.
constexpr uint64_t kLongestHoldNs = 50'000'000;

thread_local int call_depth = 0;

}  // namespace

void CallGate::enter() {
  if (call_depth++ > 0) return;
  if (inside_.fetch_add(1) > 0 || state_ != State::kOpen) crowded_ = true;
  await(kLongestHoldNs, [this] { return state_ != State::kChanging; });
}

void CallGate::leave() {
  // A call that was already under way when it was hooked never entered.
  if (call_depth == 0) return;
  if (--call_depth > 0) return;
  inside_.fetch_sub(1);
  await(kLongestHoldNs, [this] { return state_ == State::kOpen; });
}

bool CallGate::between_calls(uint64_t patience_ns, const std::function<void()>& change) {
  state_ = State::kDraining;
  const bool quiet = await(patience_ns, [this] {
    if (inside_ > 0) return false;
    // Whoever enters from here on waits. Whoever entered just before is seen by the second look.
    state_ = State::kChanging;
    if (inside_ == 0) return true;
    state_ = State::kDraining;
    return false;
  });
  if (quiet) change();
  state_ = State::kOpen;
  return quiet;
}

}  // namespace gpuwhy::agent::cuda
