#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working drawing(uint64_t launches, bool varies) {
  Working scene(Backend::kOpenCl);
  scene.trace().contents.generator_outputs = {{.kernel = "draw",
                                               .launched_at = line(20),
                                               .read_at = line(21),
                                               .bytes = 4096,
                                               .checked = launches,
                                               .varies = varies,
                                               .first_hash = "ab12"}};
  return scene;
}

Working with_a_twin_process(double twin_started_s) {
  Working scene = drawing(10, true);
  Trace twin = scene.trace();
  twin.pid = 2;
  twin.timeline.first_work_s += twin_started_s;
  twin.timeline.last_work_s += twin_started_s;
  scene.run().traces.push_back(twin);
  scene.run().processes.push_back({.pid = 2, .started_s = twin_started_s});
  return scene;
}

TEST(RepeatedRandom, FiresAsAnErrorThatLeavesTheGpuInUse) {
  const Working scene = drawing(3, false);
  EXPECT_EQ(scene.ids(Severity::kError), Ids{"repeated-random"});
  EXPECT_EQ(scene.finding().where, line(20));
  EXPECT_EQ(scene.report().verdict, Verdict::kProblems);
}

TEST(RepeatedRandom, FiresAcrossProcessesThatRunTogether) {
  EXPECT_EQ(with_a_twin_process(0).ids(Severity::kError), Ids{"repeated-random"});
}

TEST(RepeatedRandom, SilentForAFixedSeedFromRunToRun) { EXPECT_TRUE(with_a_twin_process(12).silent()); }

TEST(RepeatedRandom, SilentForTwoEqualDrawsOrForDrawsThatVary) {
  EXPECT_TRUE(drawing(2, false).silent());
  EXPECT_TRUE(drawing(10, true).silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
