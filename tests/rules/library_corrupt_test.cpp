#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(LibraryCorrupt, FiresAloneWhenTheDriversOtherNameIsMissing) {
  EXPECT_EQ(ids(asking_for({found("libcuda.so.1", LibraryState::kEmpty), not_found("libcuda.so")})),
            Ids{"library-corrupt"});
}

TEST(LibraryCorrupt, FiresForALibraryThatEndedAWorkingProgram) {
  Recording scene = asking_for({found("libcudnn_ops.so.9", LibraryState::kCutShort)});
  scene.run.traces = {busy_gpu()};
  scene.run.exit_code = 1;
  EXPECT_EQ(ids(scene), Ids{"library-corrupt"});
}

TEST(LibraryCorrupt, FiresAsANoteWhenTheProgramDidWithout) {
  Recording scene = asking_for({found("libnvinfer.so.8", LibraryState::kEmpty)});
  scene.run.traces = {busy_gpu()};
  EXPECT_EQ(ids(scene, Severity::kNote), Ids{"library-corrupt"});
}

TEST(LibraryCorrupt, SilentWhenAGoodCopyFollowsADanglingLink) {
  LibraryRequest request = found("libcuda.so.1");
  request.found.insert(request.found.begin(),
                       {.path = "/old/libcuda.so.1", .state = LibraryState::kDanglingLink});
  EXPECT_EQ(ids(asking_for({request})), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
