#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

CopyTotals uploads(double bytes_per_s) {
  const double bytes = 4 * bytes_per_s;
  return {.where = line(9),
          .pageable = true,
          .large = true,
          .count = 100,
          .bytes = bytes,
          .seconds = 4,
          .repeated_count = 99,
          .repeated_bytes = bytes * 0.99,
          .repeated_exposed_s = 4};
}

CopyTotals pinned_uploads(double bytes_per_s) {
  return {.where = line(3), .large = true, .count = 1, .bytes = bytes_per_s, .seconds = 1};
}

TEST(PageableTransfers, FiresAndPromisesOnlyWhatPinnedCopiesReach) {
  Working scene;
  scene.timeline().copies = {uploads(5e9), pinned_uploads(20e9)};
  EXPECT_EQ(scene.ids(), Ids{"pageable-transfers"});
  EXPECT_EQ(scene.finding().where, line(9));
  EXPECT_DOUBLE_EQ(scene.seconds(), 3);
}

TEST(PageableTransfers, SilentWhenPinnedCopiesAreNoFaster) {
  Working scene;
  scene.timeline().copies = {uploads(5e9), pinned_uploads(6e9)};
  EXPECT_TRUE(scene.silent());
}

TEST(PageableTransfers, SilentForTheLoadingOfAModel) {
  Working scene;
  scene.timeline().copies = {uploads(5e9)};
  scene.timeline().copies[0].repeated_count = 0;
  EXPECT_TRUE(scene.silent());
}

TEST(PageableTransfers, SilentWhenKernelsHideTheCopies) {
  Working scene;
  scene.timeline().copies = {uploads(5e9)};
  scene.timeline().copies[0].repeated_exposed_s = 0.1;
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
