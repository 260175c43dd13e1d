#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working on_the_cpu() {
  Working scene(Backend::kOpenCl);
  scene.trace().devices = {{.name = "Xeon", .type = DeviceType::kCpu, .used = true}};
  scene.trace().objects = {{.where = line(3), .made = 1}};
  scene.trace().gpu_offers = {{.name = "H200", .platform = "NVIDIA CUDA", .platform_index = 1}};
  scene.timeline().kernels = {{.name = "relax", .where = line(9), .count = 10, .seconds = 4}};
  return scene;
}

TEST(OpenclCpuDevice, FiresWithThePlatformToTake) {
  const Working scene = on_the_cpu();
  EXPECT_EQ(scene.ids(Severity::kError), Ids{"opencl-cpu-device"});
  EXPECT_EQ(scene.finding().where, line(3));
  EXPECT_TRUE(scene.finding().fix.starts_with("take platform 1, device 0"));
  EXPECT_EQ(scene.report().verdict, Verdict::kNoGpu);
}

TEST(OpenclCpuDevice, SilentWhenTheGpuIsUsedToo) {
  Working scene = on_the_cpu();
  scene.trace().devices.push_back({.index = 1, .name = "H200", .used = true});
  EXPECT_TRUE(scene.silent());
}

TEST(OpenclCpuDevice, SilentWhenNoGpuIsOnOffer) {
  Working scene = on_the_cpu();
  scene.trace().gpu_offers.clear();
  EXPECT_EQ(scene.ids(Severity::kError), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
