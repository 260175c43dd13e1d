#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

LaunchTotals starved(double count, double kernel_s, double idle_s) {
  return {.where = line(8),
          .count = count,
          .seconds = kernel_s,
          .starved_count = count,
          .starved_kernel_s = kernel_s,
          .idle_s = idle_s};
}

TEST(TinyKernels, FiresOnShortKernelsThatFindTheQueueEmpty) {
  Working scene;
  scene.timeline().launches = {starved(1e6, 2, 5)};
  EXPECT_EQ(scene.ids(), Ids{"tiny-kernels"});
  EXPECT_EQ(scene.finding().where, line(8));
  EXPECT_DOUBLE_EQ(scene.seconds(), 5);
}

TEST(TinyKernels, FiresWithACountMarkedAsAnEstimateInASampledRun) {
  Working scene;
  scene.timeline().traced_s = 0.3;
  scene.timeline().launches = {starved(1'234'567, 2, 5)};
  EXPECT_TRUE(scene.finding().title.starts_with("about 1,200,000 kernels"));
}

TEST(TinyKernels, SilentWhenTheQueueIsFull) {
  Working scene;
  scene.timeline().launches = {{.where = line(8), .count = 1e6, .seconds = 4}};
  EXPECT_TRUE(scene.silent());
}

TEST(TinyKernels, SilentWhenTheKernelsAreLong) {
  Working scene;
  scene.timeline().launches = {starved(20'000, 4, 3)};
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
