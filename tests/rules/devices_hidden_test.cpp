#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

Recording started_with(const std::string& value) {
  Recording scene = asking_for({found("libcuda.so.1")});
  scene.machine.visible_devices = value;
  scene.machine.nvidia_module.uuids = {"GPU-0a1b2c3d"};
  scene.run.traces = {driver_offering_nothing(value)};
  return scene;
}

TEST(DevicesHidden, FiresWhenTheFirstEntryNamesNoGpu) {
  for (const char* value :
       {"", "-1", "1", "3,0", "all", "\"0\"", "[0]", "NoDevFiles", "GPU-ffff", "99999999999999999999"}) {
    EXPECT_EQ(ids(started_with(value)), Ids{"devices-hidden"}) << value;
  }
  EXPECT_EQ(first_finding(started_with("3")).where.line, 3);
}

TEST(DevicesHidden, FiresForAValueThatTheScriptSetWithoutStartingTheDriver) {
  Recording scene = asking_for({found("libtorch_cuda.so"), found("libnvidia-ml.so.1")});
  scene.run.visible_devices = {"3"};
  EXPECT_EQ(ids(scene), Ids{"devices-hidden"});
  EXPECT_TRUE(first_finding(scene).fix.starts_with("remove the assignment"));
}

TEST(DevicesHidden, SilentWhenTheDriverRefusedAValidValue) {
  for (const char* value : {"0", "0,3", " 0", "GPU-0a1b"}) {
    EXPECT_EQ(ids(started_with(value)), Ids{}) << value;
    EXPECT_EQ(rules::judge(started_with(value)).verdict, Verdict::kUnknown) << value;
  }
}

TEST(DevicesHidden, SilentWhenOnlyAHelperIsKeptOffTheGpu) {
  Recording scene = started_with("");
  scene.run.traces.push_back(busy_gpu());
  EXPECT_EQ(ids(scene), Ids{});
}

TEST(DevicesHidden, SilentWhenTheScriptUndidIt) {
  Recording scene = asking_for({found("libtorch_cuda.so")});
  scene.machine.visible_devices = "";
  scene.run.visible_devices = {std::nullopt};
  EXPECT_EQ(ids(scene), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
