#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working returning(uint64_t of_ten) {
  Working scene(Backend::kOpenCl);
  scene.timeline().copies = {{.where = line(10),
                              .direction = CopyDirection::kDownload,
                              .large = true,
                              .count = 100,
                              .bytes = 1e10,
                              .seconds = 2},
                             {.where = line(11), .large = true, .count = 100, .bytes = 1e10, .seconds = 1}};
  scene.trace().contents.round_trips = {
      {.down = line(10), .up = line(11), .bytes = 100'000'000, .checked = 10, .returned = of_ten}};
  return scene;
}

TEST(RoundTrips, FiresOnTheUploadAndChargesBothWays) {
  const Working scene = returning(10);
  EXPECT_EQ(scene.ids(), Ids{"round-trips"});
  EXPECT_EQ(scene.finding().where, line(11));
  EXPECT_DOUBLE_EQ(scene.seconds(), 3);
}

TEST(RoundTrips, SilentWhenTheHostChangesTheData) { EXPECT_TRUE(returning(0).silent()); }

}  // namespace
}  // namespace gpuwhy::scenes
