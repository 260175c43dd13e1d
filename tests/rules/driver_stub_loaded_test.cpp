#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(DriverStubLoaded, FiresWithThePathThatWouldWork) {
  Recording scene = asking_for({found("libcuda.so.1", LibraryState::kStub)});
  scene.run.libraries[0].mended_library_path = "/a:/b c";
  EXPECT_EQ(ids(scene), Ids{"driver-stub-loaded"});
  EXPECT_TRUE(first_finding(scene).fix.ends_with("\nexport LD_LIBRARY_PATH='/a:/b c'"));
}

TEST(DriverStubLoaded, SilentWhenAnotherProcessStartedTheRealDriver) {
  Recording scene = asking_for({found("libcuda.so.1", LibraryState::kStub), found("libcuda.so.1")});
  scene.run.traces = {busy_gpu()};
  EXPECT_EQ(ids(scene), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
