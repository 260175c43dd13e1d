#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(NoGpuCode, FiresAsTheOnlyNoteWhateverIsWrongWithTheMachine) {
  Recording scene = asking_for({});
  scene.machine = {.visible_devices = ""};
  EXPECT_EQ(ids(scene, Severity::kNote), Ids{"no-gpu-code"});
  EXPECT_EQ(rules::judge(scene).verdict, Verdict::kHealthy);
}

TEST(NoGpuCode, SilentWhenAFailedLoadWouldNotHaveShown) {
  Recording scene = asking_for({found("libcuda.so.1", LibraryState::kEmpty)});
  scene.run.observers.audit = false;
  scene.run.libraries[0].predicted = true;
  EXPECT_TRUE(rules::judge(scene).findings.empty());
  EXPECT_EQ(rules::judge(scene).verdict, Verdict::kUnknown);
}

}  // namespace
}  // namespace gpuwhy::scenes
