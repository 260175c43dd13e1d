#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working built_with(const std::string& log) {
  Working scene(Backend::kOpenCl);
  scene.trace().builds.messages = {{.where = line(5), .log = log, .count = 1}};
  return scene;
}

TEST(OpenclBuildWarnings, FiresAsANote) {
  const Working scene = built_with("<kernel>:2:9: warning: unused variable 'y'\n");
  EXPECT_EQ(scene.ids(Severity::kNote), Ids{"opencl-build-warnings"});
  EXPECT_EQ(scene.finding().evidence, Ids{"line 2, column 9: unused variable 'y'"});
}

TEST(OpenclBuildWarnings, SilentForWhatNvidiaSaysOfEveryKernel) {
  EXPECT_TRUE(
      built_with("(): Warning: Function f is a kernel, so overriding noinline attribute.\n").silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
