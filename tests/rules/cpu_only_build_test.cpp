#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(CpuOnlyBuild, FiresForPyTorchWithoutItsCudaLibrary) {
  Recording scene = asking_for({found("libtorch_cpu.so")});
  scene.run.processes[0].compute_s = 5;
  scene.machine.visible_devices = "3";
  EXPECT_EQ(ids(scene), Ids{"cpu-only-build"});
}

TEST(CpuOnlyBuild, FiresForJaxOnlyWhenNoPluginIsInstalled) {
  Recording scene = asking_for({found("libjax_common.so")});
  EXPECT_EQ(ids(scene), Ids{});
  scene.run.libraries[0].lacks_plugin = true;
  EXPECT_EQ(ids(scene), Ids{"cpu-only-build"});
}

TEST(CpuOnlyBuild, SilentForGpuBuilds) {
  EXPECT_EQ(ids(asking_for({found("libtorch_cpu.so"), found("libtorch_cuda.so")})), Ids{});
}

TEST(CpuOnlyBuild, SilentWhenAnotherFrameworkDoesTheGpuWork) {
  Recording scene = asking_for({found("libtorch_cpu.so"), found("libcuda.so.1")});
  scene.run.traces = {busy_gpu()};
  EXPECT_EQ(ids(scene), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
