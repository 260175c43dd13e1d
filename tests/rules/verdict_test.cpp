// Unseen is not healthy.
#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(Verdict, IsHealthyWhenAllWasSeenAndNothingFound) {
  EXPECT_EQ(Working().report().verdict, Verdict::kHealthy);
}

TEST(Verdict, IsUnknownWhenMostKernelsWereNeverReported) {
  Working scene;
  scene.timeline().launches = {{.count = 3}};
  scene.trace().lost_launches = 47;
  EXPECT_EQ(scene.report().verdict, Verdict::kUnknown);
}

TEST(Verdict, IsUnknownWhenTheThreadMostlyHadNoCore) {
  Working scene;
  scene.timeline().gap_preempted_s = 5.5;
  EXPECT_EQ(scene.report().verdict, Verdict::kUnknown);
  EXPECT_TRUE(scene.report().unseen.at(0).what.starts_with("what held the CPU's cores"));
}

TEST(Verdict, LaunchesAloneProveThatTheGpuWasUsed) {
  Working scene;
  scene.timeline() = {};
  scene.trace().lost_launches = 50;
  EXPECT_EQ(scene.run().gpu_used(), true);
  EXPECT_TRUE(scene.silent());
}

TEST(Summary, CallsThatFailAlikeOnOneLineAreOneRow) {
  Working scene;
  scene.trace().failures.assign(2, {.call = "clBuildProgram", .status = -43, .where = line(5), .count = 2});
  const std::vector<FailedCall> rows = scene.report().run.value_or(RunSummary{}).failed_calls;
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0].count, 4U);
}

}  // namespace
}  // namespace gpuwhy::scenes
