#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working unoptimised(double seconds) {
  Working scene(Backend::kOpenCl);
  scene.timeline().kernels = {{.name = "relax", .where = line(9), .count = 10, .seconds = seconds}};
  scene.trace().builds.debug_kernels = {{.name = "relax", .built_at = line(4), .options = "-cl-opt-disable"}};
  return scene;
}

TEST(DebugBuild, FiresOnTheLineThatBuildsAHotKernel) {
  const Working scene = unoptimised(4);
  EXPECT_EQ(scene.ids(), Ids{"debug-build"});
  EXPECT_EQ(scene.finding().where, line(4));
}

TEST(DebugBuild, SilentForAKernelThatHardlyRuns) { EXPECT_TRUE(unoptimised(0.1).silent()); }

}  // namespace
}  // namespace gpuwhy::scenes
