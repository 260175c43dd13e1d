#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(HandleLeak, FiresOnEventsThatKeepPilingUp) {
  Working scene(Backend::kOpenCl);
  scene.trace().objects = {piling_up(ObjectKind::kEvent, 20'000)};
  EXPECT_EQ(scene.ids(), Ids{"handle-leak"});
  EXPECT_EQ(scene.finding().where, line(7));
}

TEST(HandleLeak, SilentForAPoolThatLevelsOff) {
  Working scene(Backend::kOpenCl);
  scene.trace().objects = {piling_up(ObjectKind::kQueue, 64)};
  scene.trace().objects[0].growth = Growth{.count = 32, .from_s = 1.5, .until_s = 2};
  EXPECT_TRUE(scene.silent());
}

TEST(HandleLeak, SilentForEventsKeptForTheirTimes) {
  Working scene(Backend::kOpenCl);
  scene.trace().objects = {piling_up(ObjectKind::kEvent, 20'000)};
  scene.trace().objects[0].kept_for_use = 20'000;
  EXPECT_TRUE(scene.silent());
}

TEST(HandleLeak, SilentForACacheOfDifferentPrograms) {
  Working scene(Backend::kOpenCl);
  scene.trace().objects = {piling_up(ObjectKind::kProgram, 200)};
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
