// Each gap in the device's work goes to the one thing that caused it.
#include "timeline/script.h"

namespace gpuwhy::record {
namespace {

template <typename Step>
Timeline loop(int passes, const Step& step) {
  Script script;
  for (int pass = 0; pass < passes; ++pass) step(script);
  return script.timeline();
}

TEST(Blame, AWaitIsChargedTheIdleTimeAfterItAndNotTheTimeBlocked) {
  const Timeline timeline = loop(1001, [](Script& script) {
    script.launch(1, 500 * kUs);
    script.wait(2);
  });
  EXPECT_EQ(timeline.waits.at(0).where.line, 2);
  EXPECT_NEAR(timeline.waits[0].blocked_s, 0.5, 0.01);
  EXPECT_NEAR(timeline.waits[0].recoverable_s, 0.011, 1e-6);
  EXPECT_EQ(total(timeline.launches, &LaunchTotals::idle_s), 0);
}

TEST(Blame, AWaitThatHardlyBlocksStillRulesAShortLoop) {
  const Timeline timeline = loop(1000, [](Script& script) {
    for (int kernel = 0; kernel < 7; ++kernel) {
      script.compute(1, 10 * kUs);
      script.launch(1, kUs);
    }
    script.wait(2);
  });
  EXPECT_NEAR(timeline.waits.at(0).recoverable_s, (timeline.span_s() - timeline.kernel_s) / 2, 0.002);
  EXPECT_LT(total(timeline.launches, &LaunchTotals::starved_count), 10);
}

TEST(Blame, OneWaitAfterALongStepIsFree) {
  const Timeline timeline = loop(50, [](Script& script) {
    for (int kernel = 0; kernel < 200; ++kernel) script.launch(1, 20 * kUs);
    script.wait(2);
  });
  EXPECT_EQ(total(timeline.waits, &WaitTotals::recoverable_s), 0);
}

TEST(Blame, AFetchOnAHelperThreadIsAWaitOnTheLineThatSleeps) {
  const Timeline timeline = loop(1000, [](Script& script) {
    script.launch(1, 90 * kUs);
    script.fetch_on_helper_thread(2);
  });
  EXPECT_EQ(timeline.waits.at(0).where.line, 2);
  EXPECT_NEAR(timeline.waits[0].recoverable_s, 0.36, 0.01);
}

TEST(Blame, AServersSleepIsNotPutDownToItsWaits) {
  const Timeline timeline = loop(100, [](Script& script) {
    script.launch(1, 5 * kMs);
    script.wait(2);
    script.spend(10 * kMs, HostActivity::kSleeping, 3);
  });
  EXPECT_EQ(total(timeline.waits, &WaitTotals::recoverable_s), 0);
  EXPECT_TRUE(timeline.host_work.empty());
  EXPECT_GT(timeline.gap_sleep_s, 0.4);
}

TEST(Blame, ShortKernelsStarveOnlyOnAnEmptyQueueOrOnACpu) {
  const auto starved = [](uint64_t kernel_ns, uint16_t flags) {
    return loop(10'001, [&](Script& script) { script.launch(1, kernel_ns, 1, flags); })
        .launches.at(0)
        .starved_count;
  };
  EXPECT_EQ(starved(kUs, 0), 10'000);
  EXPECT_LT(starved(10 * kUs, 0), 10);
  EXPECT_EQ(starved(5 * kUs, wire::kOnCpu), 10'000);
  EXPECT_LT(starved(5 * kUs, 0), 100);
  EXPECT_LT(starved(20 * kUs, wire::kOnCpu), 10);
}

TEST(Blame, LongGapsGoToTheLineThatComputesInThem) {
  const Timeline timeline = loop(102, [](Script& script) {
    script.compute(7, 10 * kMs);
    script.launch(8, 10 * kUs);
  });
  EXPECT_EQ(timeline.host_work.at(0).where.line, 7);
  EXPECT_NEAR(timeline.host_work[0].seconds, 1, 0.01);
}

TEST(Blame, TimeWithoutACoreIsNotTheProgramsWork) {
  const Timeline timeline = loop(102, [](Script& script) {
    script.spend(4 * kMs, HostActivity::kComputing, 7, 4 * kMs);
    script.launch(8, 10 * kUs);
  });
  EXPECT_TRUE(timeline.host_work.empty());
  EXPECT_NEAR(timeline.gap_preempted_s, 0.4, 0.01);
}

TEST(Blame, TimeWithoutACoreIsNotWonBackByDroppingAWait) {
  const auto recoverable_s = [](uint64_t preempted_ns) {
    return total(loop(101,
                      [&](Script& script) {
                        script.launch(1, 2 * kMs);
                        script.wait(2);
                        script.spend(4 * kMs, HostActivity::kComputing, 3, preempted_ns);
                      })
                     .waits,
                 &WaitTotals::recoverable_s);
  };
  EXPECT_NEAR(recoverable_s(0), 0.2, 0.01);
  EXPECT_NEAR(recoverable_s(4 * kMs), 0, 0.01);
}

TEST(Blame, ABuildThatBeginsBeforeTheLastKernelStartsIsNotAlsoTheHostsWork) {
  const Timeline timeline = loop(101, [](Script& script) {
    script.compute(1, kMs);
    script.launch(1, 10 * kUs);
    script.compile(2, 25 * kMs);
  });
  EXPECT_NEAR(timeline.compile_s, 2.5, 0.03);
  EXPECT_NEAR(total(timeline.host_work, &HostWork::seconds), 0.1, 0.01);
}

TEST(Blame, BatchesOfVaryingSizeAreStillALoop) {
  uint64_t bytes = 1U << 20U;
  const Timeline timeline = loop(100, [&](Script& script) {
    script.compute(7, 10 * kMs);
    script.upload(8, bytes, bytes + 512);
    script.launch(9, 10 * kUs);
    bytes += 512;
  });
  EXPECT_EQ(timeline.copies.at(0).repeated_count, 96);
  EXPECT_GT(timeline.host_work.at(0).seconds, 0.9);
}

TEST(Blame, AModelLoadedThroughOneBufferIsNoLoop) {
  Script script;
  for (int tensor = 0; tensor < 100; ++tensor) {
    script.compute(3, 10 * kMs);
    script.upload(3, 4096, 32U << 20U);
    script.launch(3, 50 * kUs);
  }
  for (uint32_t layer = 0; layer < 100; ++layer) script.launch(5, kMs, 2 + (layer % 10));
  const Timeline timeline = script.timeline();
  EXPECT_EQ(timeline.copies.at(0).repeated_count, 0);
  EXPECT_TRUE(timeline.host_work.empty());
}

TEST(Blame, AWaitAndABlockingCopyRunTheDeviceDryOnce) {
  const Timeline timeline = loop(101, [](Script& script) {
    script.upload(1, 4096, 4);
    script.wait(1);
    script.launch(2, 50 * kUs);
    script.wait(3);
  });
  EXPECT_EQ(total(timeline.waits, &WaitTotals::dry_count), 100);
}

TEST(Blame, GapsAmongNewKernelsAreWarmUp) {
  uint32_t layer = 0;
  const Timeline timeline = loop(100, [&](Script& script) {
    script.compute(7, 10 * kMs);
    script.launch(7, 10 * kUs, 1 + (layer++ / 3));
  });
  EXPECT_TRUE(timeline.host_work.empty());
  EXPECT_NEAR(timeline.warm_up_s, 0.99, 0.01);
}

}  // namespace
}  // namespace gpuwhy::record
