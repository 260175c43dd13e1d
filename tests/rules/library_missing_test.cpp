#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(LibraryMissing, FiresWhenTheProgramEndedOnIt) {
  Recording scene = asking_for({not_found("libcudart.so.12")});
  scene.run.exit_code = 127;
  EXPECT_EQ(ids(scene), Ids{"library-missing"});
}

TEST(LibraryMissing, FiresWhenAWorkingGpuWasLeftAlone) {
  Recording scene = asking_for({found("libcuda.so.1"), not_found("libcudnn.so.9")});
  scene.run.traces = {idle_gpu()};
  EXPECT_EQ(ids(scene), Ids{"library-missing"});
}

TEST(LibraryMissing, SilentForProbesThatTheProgramSurvives) {
  Recording scene = asking_for({not_found("libcudnn.so.9"), not_found("libnvinfer.so.8")});
  scene.run.traces = {busy_gpu()};
  EXPECT_EQ(ids(scene), Ids{});
  scene.run.exit_code = 1;
  EXPECT_EQ(ids(scene), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
