#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

Recording torch_on_the_cpu() {
  Recording scene = asking_for({found("libtorch_cuda.so"), found("libcuda.so.1")});
  scene.run.processes = {
      {.pid = 1,
       .program = "python",
       .python_version = "3.12",
       .frameworks = {"torch"},
       .compute_s = 6,
       .hot_lines = {{{.file = "train.py", .line = 9}, 4}, {{.file = "train.py", .line = 3}, 1}}}};
  return scene;
}

TEST(GpuNeverRequested, FiresOnTheHottestLine) {
  EXPECT_EQ(ids(torch_on_the_cpu()), Ids{"gpu-never-requested"});
  EXPECT_EQ(first_finding(torch_on_the_cpu()).where.line, 9);
}

TEST(GpuNeverRequested, FiresForAProgramThatItsUserGaveUpOn) {
  Recording scene = torch_on_the_cpu();
  scene.run.exit_code.reset();
  scene.run.signal = 2;
  EXPECT_EQ(ids(scene), Ids{"gpu-never-requested"});
}

TEST(GpuNeverRequested, FiresAsANoteWhenOnlyTheDriversStartTookTime) {
  Recording scene = torch_on_the_cpu();
  scene.run.processes[0].hot_lines.front().seconds = 0.01;
  scene.run.traces = {idle_gpu()};
  EXPECT_EQ(ids(scene, Severity::kNote), Ids{"gpu-never-requested"});
  EXPECT_EQ(rules::judge(scene).verdict, Verdict::kHealthy);
}

TEST(GpuNeverRequested, SilentWhenWorkOrAnAttemptAtItCouldHaveGoneUnseen) {
  std::vector<Recording> doubtful(8, torch_on_the_cpu());
  doubtful[0].run.observers.cuda = false;
  doubtful[1].run.untraced_processes = 1;
  doubtful[2].run.dropped_records = 1;
  doubtful[3].run.traces = {idle_gpu()};
  doubtful[3].run.traces[0].blind_from_s = 0;
  doubtful[4].run.traces = {driver_offering_nothing()};
  doubtful[5].run.exit_code = 1;
  doubtful[6].machine.nvidia_module.device_nodes = 0;
  doubtful[7].run.libraries[1].found[0].target = "/usr/lib/libcuda.so.535.104.05";
  for (const Recording& scene : doubtful) {
    EXPECT_EQ(rules::judge(scene).verdict, Verdict::kUnknown) << &scene - doubtful.data();
  }
}

TEST(GpuNeverRequested, SilentForALauncherWhoseChildUsesTheGpu) {
  Recording scene = torch_on_the_cpu();
  scene.run.traces = {busy_gpu()};
  EXPECT_EQ(ids(scene), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
