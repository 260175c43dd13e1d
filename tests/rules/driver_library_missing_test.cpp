#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(DriverLibraryMissing, FiresOnceForBothOfItsNames) {
  EXPECT_EQ(ids(asking_for({not_found("libcuda.so.1"), not_found("libcuda.so")})),
            Ids{"driver-library-missing"});
}

TEST(DriverLibraryMissing, FiresWithTheFolderOfAGoodCopyQuoted) {
  Recording scene = asking_for({not_found("libcuda.so.1")});
  scene.run.libraries[0].good_copy = "/my <name>/libcuda.so.1";
  EXPECT_TRUE(first_finding(scene).fix.ends_with(
      "\nexport LD_LIBRARY_PATH='/my <name>'${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"));
}

TEST(DriverLibraryMissing, SilentWhenAnotherNameLoaded) {
  Recording scene = asking_for({not_found("libcuda.so"), found("libcuda.so.1")});
  scene.run.libraries[0].replaced = true;
  EXPECT_EQ(ids(scene), Ids{});
}

TEST(DriverLibraryMissing, SilentWhenNothingWantedCuda) {
  Recording scene = asking_for({not_found("libcuda.so.1")});
  scene.run.libraries[0].predicted = true;
  EXPECT_EQ(ids(scene), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
