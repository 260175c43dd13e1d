#include "agent/cuda/call_gate.h"

#include <gtest/gtest.h>

#include <future>
#include <thread>

namespace gpuwhy::agent::cuda {
namespace {

constexpr uint64_t kAMinuteNs = 60'000'000'000;

TEST(CallGate, AChangeWaitsForACallOnAnotherThread) {
  CallGate gate;
  std::promise<void> entered;
  std::promise<void> may_leave;
  std::atomic<bool> inside = false;
  const std::jthread caller([&] {
    gate.enter();
    inside = true;
    entered.set_value();
    may_leave.get_future().wait();
    inside = false;
    gate.leave();
  });
  entered.get_future().wait();
  EXPECT_FALSE(gate.between_calls(1'000'000, [] { ADD_FAILURE(); }));
  may_leave.set_value();
  EXPECT_TRUE(gate.between_calls(kAMinuteNs, [&] { EXPECT_FALSE(inside); }));
}

TEST(CallGate, OneThreadIsNoCrowdEvenWithNestedOrHalfSeenCalls) {
  CallGate gate;
  gate.leave();
  gate.enter();
  gate.enter();
  gate.leave();
  gate.leave();
  EXPECT_TRUE(gate.between_calls(0, [] {}));
  EXPECT_FALSE(gate.crowded());
}

TEST(CallGate, AThreadThatArrivesDuringAChangeIsNoticedAndNeverHeldForGood) {
  CallGate gate;
  gate.between_calls(0, [&] {
    std::thread([&] {
      gate.enter();
      gate.leave();
    }).join();
  });
  EXPECT_TRUE(gate.crowded());
}

}  // namespace
}  // namespace gpuwhy::agent::cuda
