#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working failing(const std::string& log) {
  Working scene(Backend::kOpenCl);
  scene.trace().builds.messages = {{.where = line(5), .status = -11, .log = log, .count = 1}};
  return scene;
}

TEST(OpenclBuildFailed, FiresWithTheFirstErrorOfEachVendorsLog) {
  for (const char* log :
       {"<kernel>:3:5: error: use of undeclared identifier 'x'\n    x = 1;\n    ^\n",
        "error: /home/a/.cache/pocl/tempfile_1.cl:3:5: use of undeclared identifier 'x'\n"}) {
    const Working scene = failing(log);
    EXPECT_EQ(scene.ids(Severity::kError), Ids{"opencl-build-failed"});
    EXPECT_EQ(scene.finding().where, line(5));
    EXPECT_EQ(scene.finding().evidence.at(0),
              "the compiler says: line 3, column 5: use of undeclared identifier 'x'");
  }
}

TEST(OpenclBuildFailed, FiresWithAFixForOptionsOrForALink) {
  Working scene = failing("");
  scene.trace().builds.messages[0].status = -43;
  EXPECT_TRUE(scene.finding().fix.starts_with("correct the build options"));
  scene.trace().builds.messages[0].status = -17;
  EXPECT_TRUE(scene.finding().fix.starts_with("give the link"));
}

TEST(OpenclBuildFailed, FiresAsANoteWhenALaterBuildSucceedsYetTheRunFails) {
  Working scene = failing("error: no such extension");
  scene.trace().builds.messages[0].built_after = true;
  scene.run().exit_code = 1;
  EXPECT_EQ(scene.ids(Severity::kNote), Ids{"opencl-build-failed"});
}

TEST(OpenclBuildFailed, SilentWhenTheProgramRetriesAndSucceeds) {
  Working scene = failing("error: no such extension");
  scene.trace().builds.messages[0].built_after = true;
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
