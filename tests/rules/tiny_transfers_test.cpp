#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working copying(double launches) {
  Working scene;
  scene.timeline().copies = {
      {.where = line(11), .count = 300'000, .bytes = 1'200'000, .seconds = 1, .idle_s = 2}};
  scene.timeline().launches = {{.where = line(12), .count = launches, .seconds = 4}};
  return scene;
}

TEST(TinyTransfers, FiresOnThousandsOfSmallCopiesFromOneLine) {
  const Working scene = copying(100);
  EXPECT_EQ(scene.ids(), Ids{"tiny-transfers"});
  EXPECT_EQ(scene.finding().where, line(11));
  EXPECT_DOUBLE_EQ(scene.seconds(), 3);
}

TEST(TinyTransfers, SilentForAFewScalarsAStep) { EXPECT_TRUE(copying(100'000).silent()); }

}  // namespace
}  // namespace gpuwhy::scenes
