#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

WaitTotals waits_at(int number, double recoverable_s, double count = 40'000) {
  return {.where = line(number),
          .count = count,
          .blocked_s = 4,
          .bytes_read = 4 * count,
          .dry_count = count,
          .idle_s = 3.5,
          .recoverable_s = recoverable_s};
}

TEST(SyncInLoop, FiresOnceOnTheCostliestLineAndChargesIdleTimeNotBlockedTime) {
  Working scene;
  scene.timeline().waits = {waits_at(12, 1), waits_at(31, 2)};
  EXPECT_EQ(scene.ids(), Ids{"sync-in-loop"});
  EXPECT_EQ(scene.finding().where, line(31));
  EXPECT_DOUBLE_EQ(scene.seconds(), 3);
  EXPECT_EQ(scene.finding().evidence.back(), "also at train.py:12 (1.0 s)");
}

TEST(SyncInLoop, SilentForLongWaitsThatLeaveTheGpuNoIdleTime) {
  Working scene;
  scene.timeline().waits = {waits_at(31, 0.1)};
  EXPECT_TRUE(scene.silent());
}

TEST(SyncInLoop, SilentForAFewWaits) {
  Working scene;
  scene.timeline().waits = {waits_at(31, 3, 10)};
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
