// What windows saw stands for the whole run.
#include "agent/common/window_schedule.h"
#include "timeline/script.h"

namespace gpuwhy::record {
namespace {

// One pass in twenty is traced.
template <typename Step>
Script sampled(int passes, const Step& step) {
  Script script;
  for (int pass = 1; pass <= passes; ++pass) {
    step(script);
    if (pass % 2000 == 100) script.close_window();
    if (pass % 2000 == 0) script.open_window();
  }
  return script;
}

TEST(Windows, ASteadyLoopIsEstimatedWell) {
  Script script = sampled(41'000, [](Script& steps) {
    steps.launch(1, 20 * kUs);
    steps.wait(2);
  });
  const Timeline timeline = script.timeline();
  EXPECT_TRUE(timeline.sampled());
  EXPECT_NEAR(timeline.kernel_s, script.true_busy_s(), 0.02 * script.true_busy_s());
  EXPECT_NEAR(timeline.waits.at(0).count, 41'000, 1000);
}

TEST(Windows, ADeviceManyWindowsBehindTheHostIsNotTakenForIdle) {
  Script script = sampled(41'000, [](Script& steps) { steps.launch(1, 200 * kUs); });
  script.wait_into_window(2);
  const Timeline timeline = script.timeline();
  EXPECT_NEAR(timeline.kernel_s, script.true_busy_s(), 0.02 * script.true_busy_s());
  EXPECT_NEAR(timeline.kernels.at(0).count, 41'000, 200);
}

TEST(Windows, AWaitOnUntracedKernelsCountsAsWork) {
  Script script = sampled(1000, [](Script& steps) { steps.launch(1, kUs); });
  for (int pass = 0; pass < 200; ++pass) script.launch(3, 20 * kMs, 2);
  script.wait_into_window(4);
  const Timeline timeline = script.timeline();
  EXPECT_NEAR(timeline.kernel_s, 4, 0.02);
  EXPECT_NEAR(timeline.span_s(), 4, 0.02);
}

TEST(Windows, AWaitInsideAPauseIsNotEstimatedFromAnEarlierPhase) {
  Script script = sampled(1000, [](Script& steps) { steps.launch(1, kUs); });
  for (int pass = 0; pass < 200; ++pass) script.launch(3, 20 * kMs, 2);
  script.wait(4);
  script.open_window();
  const Timeline timeline = script.timeline();
  EXPECT_NEAR(timeline.kernel_s, 4, 0.02);
  EXPECT_NEAR(timeline.launches.at(0).count, 1200, 20);
}

TEST(Windows, AWaitIsNotCountedBlindlyWhileTracedKernelsAreStillQueued) {
  Script script = sampled(200, [](Script& steps) { steps.launch(1, kUs); });
  const auto queue = [&](int kernels) {
    for (int kernel = 0; kernel < kernels; ++kernel) script.launch(2, kMs, 2);
  };
  queue(500);
  script.open_window();
  queue(100);
  script.close_window();
  queue(500);
  script.wait(3);
  const Timeline timeline = script.timeline();
  EXPECT_NEAR(timeline.kernels.at(0).count, 1100, 20);
}

TEST(Windows, TheOverwrittenEndsOfAGraphsLastReplayAreMended) {
  GraphNodes nodes;
  for (uint64_t node = 0; node < 3; ++node) {
    const auto before = nodes.exchange(7, {.start_ns = node * 2 * kUs, .end_ns = (40 * kMs) + node});
    EXPECT_EQ(before.value_or(Work{}).end_ns, node * 2 * kUs);
  }
  EXPECT_EQ(nodes.held().at(0).end_ns, 6 * kUs);
}

TEST(Windows, SoundNodesKeepTheirTimesAndBranchesMayOverlap) {
  GraphNodes nodes;
  nodes.exchange(1, {.start_ns = 0, .end_ns = 5 * kMs});
  EXPECT_FALSE(nodes.exchange(2, {.start_ns = kUs, .end_ns = kMs}));
  EXPECT_EQ(nodes.exchange(1, {.start_ns = 6 * kMs, .end_ns = 20 * kMs}).value_or(Work{}).end_ns, 5 * kMs);
  EXPECT_EQ(nodes.held().at(0).end_ns, 20 * kMs);
}

// The share of 60 s that tracing takes, for a program whose calls would cost this share if all were traced.
// It makes them in the first `busy_share` of every two seconds.
double cost_share(double full_share, bool full = false, double busy_share = 1) {
  constexpr uint64_t kEndNs = 60'000 * kMs;
  agent::WindowSchedule schedule(1, full);
  double cost_ns = 0;
  bool tracing = true;
  for (uint64_t now_ns = 1; now_ns < kEndNs;) {
    const bool busy = static_cast<double>(now_ns % (2000 * kMs)) < busy_share * 2000 * kMs;
    if (tracing && busy) cost_ns += full_share * static_cast<double>(schedule.next_ns() - now_ns);
    now_ns = schedule.next_ns();
    tracing = schedule.advance(now_ns, static_cast<uint64_t>(cost_ns));
  }
  return cost_ns / kEndNs;
}

TEST(Schedule, KeepsToItsBudgetAtAnyRateOfCalls) {
  for (const double full_share : {0.015, 0.05, 0.3, 0.6})
    EXPECT_NEAR(cost_share(full_share), 0.0055, 0.001) << full_share;
}

TEST(Schedule, ABurstAfterAQuietSpellIsNotTracedWhole) { EXPECT_LT(cost_share(0.3, false, 0.25), 0.01); }

TEST(Schedule, NeverPausesWhileTracingIsCheapOrWhenAskedNotTo) {
  EXPECT_NEAR(cost_share(0.004), 0.004, 1e-4);
  EXPECT_NEAR(cost_share(0.3, true), 0.3, 1e-3);
}

}  // namespace
}  // namespace gpuwhy::record
