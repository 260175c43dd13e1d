#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

Recording without_gpu(std::vector<LibraryRequest> libraries) {
  Recording scene = asking_for(std::move(libraries));
  scene.machine = {.pci_visible = true};
  return scene;
}

TEST(NoGpuHardware, FiresAloneThoughTheDriverIsMissingToo) {
  const Recording scene = without_gpu({not_found("libcuda.so.1")});
  EXPECT_EQ(ids(scene), Ids{"no-gpu-hardware"});
  EXPECT_EQ(first_finding(scene).certainty, Certainty::kProved);
  EXPECT_EQ(rules::judge(scene).verdict, Verdict::kNoGpu);
}

TEST(NoGpuHardware, FiresForCudaOnAnotherVendorsCard) {
  Recording scene = without_gpu({not_found("libcuda.so.1")});
  scene.machine.cards = {{.id = "1002:744c", .vendor = GpuVendor::kAmd}};
  EXPECT_EQ(first_finding(scene).title, "the program uses CUDA, and this machine has no NVIDIA GPU");
}

TEST(NoGpuHardware, FiresAsANoteWhenOpenClRanOnTheCpu) {
  Recording scene = without_gpu({found("libOpenCL.so.1"), not_found("libcuda.so.1")});
  scene.run.traces = {working(Backend::kOpenCl, DeviceType::kCpu)};
  EXPECT_EQ(ids(scene, Severity::kNote), Ids{"no-gpu-hardware"});
  EXPECT_EQ(rules::judge(scene).verdict, Verdict::kHealthy);
}

TEST(NoGpuHardware, SilentWhenTheDriverAnswersInASandbox) {
  Recording scene = without_gpu({found("libcuda.so.1")});
  scene.run.traces = {idle_gpu()};
  EXPECT_EQ(ids(scene), Ids{});
}

TEST(NoGpuHardware, SilentUnderWsl) {
  Recording scene = without_gpu({found("libcuda.so.1")});
  scene.machine.off_bus_nvidia_nodes = {"/dev/dxg"};
  EXPECT_EQ(ids(scene), Ids{});
}

TEST(NoGpuHardware, SilentForOpenClOnAnotherVendorsCard) {
  Recording scene = without_gpu({found("libOpenCL.so.1")});
  scene.machine.cards = {{.vendor = GpuVendor::kIntel}};
  EXPECT_TRUE(rules::judge(scene).findings.empty());
}

}  // namespace
}  // namespace gpuwhy::scenes
