#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

ObjectTotals contexts(double made, double threads, double seconds) {
  return {.where = line(7), .made = made, .steps = made, .threads = threads, .seconds = seconds, .held = 1};
}

TEST(ContextChurn, FiresAloneForTheRebuildsAndTheLeakThatFollow) {
  Working scene(Backend::kOpenCl);
  scene.trace().objects = {piling_up(ObjectKind::kContext, 50), piling_up(ObjectKind::kQueue, 50)};
  scene.trace().objects[0].seconds = 1;
  scene.trace().builds.rebuilds = {{.where = line(9), .new_context = {.count = 49, .seconds = 3}}};
  EXPECT_EQ(scene.ids(), Ids{"context-churn"});
  EXPECT_EQ(scene.finding().where, line(7));
  EXPECT_DOUBLE_EQ(scene.seconds(), 4);
}

TEST(ContextChurn, FiresAsANoteWhereContextsAreCheap) {
  Working scene(Backend::kOpenCl);
  scene.trace().objects = {contexts(50, 1, 0.01)};
  EXPECT_EQ(scene.ids(Severity::kNote), Ids{"context-churn"});
  EXPECT_EQ(scene.report().verdict, Verdict::kHealthy);
}

TEST(ContextChurn, SilentForOneContextInEachThread) {
  Working scene;
  scene.trace().objects = {contexts(16, 16, 4)};
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
