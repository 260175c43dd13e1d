#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working rebuilding(const Rebuilds& rebuilds) {
  Working scene(Backend::kOpenCl);
  scene.trace().builds.rebuilds = {rebuilds};
  return scene;
}

TEST(RepeatedCompilation, FiresOnTheSameSource) {
  const Working scene = rebuilding({.where = line(5), .same = {.count = 30, .seconds = 3}, .last_s = 11});
  EXPECT_EQ(scene.ids(), Ids{"repeated-compilation"});
  EXPECT_EQ(scene.finding().where, line(5));
  EXPECT_DOUBLE_EQ(scene.seconds(), 3);
}

TEST(RepeatedCompilation, FiresOnNumbersBakedIntoTheSource) {
  EXPECT_EQ(rebuilding({.new_numbers = {.count = 30, .seconds = 3}, .last_s = 11}).ids(),
            Ids{"repeated-compilation"});
}

TEST(RepeatedCompilation, SilentForAWarmUpThatEnds) {
  EXPECT_TRUE(rebuilding({.new_numbers = {.count = 30, .seconds = 3}, .last_s = 4}).silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
