#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working running(const std::string& name, double count, double blocks, double alone_s = 4) {
  Working scene;
  scene.timeline().kernels = {{.name = name,
                               .where = line(6),
                               .count = count,
                               .seconds = 4,
                               .blocks = blocks,
                               .threads = blocks * 256,
                               .alone_s = alone_s}};
  return scene;
}

TEST(SmallGrid, FiresOnLongKernelsOfFewBlocks) {
  const Working scene = running("relax", 100, 2);
  EXPECT_EQ(scene.ids(), Ids{"small-grid"});
  EXPECT_EQ(scene.finding().where, line(6));
}

TEST(SmallGrid, SilentForAFullGrid) { EXPECT_TRUE(running("relax", 100, 1024).silent()); }
TEST(SmallGrid, SilentForTheLastStageOfAReduction) { EXPECT_TRUE(running("sum", 400'000, 1).silent()); }
TEST(SmallGrid, SilentForConcurrentKernels) { EXPECT_TRUE(running("relax", 100, 2, 0.1).silent()); }
TEST(SmallGrid, SilentForCollectives) { EXPECT_TRUE(running("ncclDevKernel_AllReduce", 100, 2).silent()); }

}  // namespace
}  // namespace gpuwhy::scenes
