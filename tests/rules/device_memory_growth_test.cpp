#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working growing(Backend backend, double from_s, double until_s) {
  Working scene(backend);
  ObjectTotals buffers = piling_up(ObjectKind::kDeviceMemory, 100);
  buffers.held_bytes = 10e9;
  buffers.growth = Growth{.count = 50, .bytes = 5e9, .from_s = from_s, .until_s = until_s};
  scene.trace().objects = {buffers};
  return scene;
}

TEST(DeviceMemoryGrowth, FiresOnBothBackEndsAndSaysHowLongIsLeft) {
  for (const Backend backend : {Backend::kCuda, Backend::kOpenCl}) {
    const Working scene = growing(backend, 6, 11);
    EXPECT_EQ(scene.ids(), Ids{"device-memory-growth"});
    EXPECT_EQ(scene.finding().where, line(7));
    EXPECT_TRUE(
        scene.finding().evidence.back().starts_with("at 1.0 GB/s, the device's 100 GB would be full"));
  }
}

TEST(DeviceMemoryGrowth, SilentOnceItLevelsOff) { EXPECT_TRUE(growing(Backend::kOpenCl, 2, 4).silent()); }

TEST(DeviceMemoryGrowth, SilentWhileAFrameworksPoolMayStillBeFilling) {
  Working scene = growing(Backend::kCuda, 6, 11);
  scene.run().processes.front().frameworks = {"torch"};
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
