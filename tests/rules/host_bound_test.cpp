#include "rules/work_scenes.h"

namespace gpuwhy::scenes {
namespace {

Working with_gaps() {
  Working scene;
  scene.timeline().gaps = {{.where = line(15), .count = 500, .seconds = 5, .longest_s = 0.02}};
  return scene;
}

Working with_one_off_work(double kernel_s) {
  Working scene;
  scene.timeline() = {.first_work_s = 8, .last_work_s = 11, .traced_s = 3, .kernel_s = kernel_s};
  Process& process = scene.run().processes.front();
  process.python_version = "3.12";
  process.compute_s = 7 + kernel_s;
  process.hot_lines = {{.where = line(4), .seconds = 7}};
  return scene;
}

TEST(HostBound, FiresOnTheLineThatComputesInTheGaps) {
  Working scene = with_gaps();
  scene.timeline().host_work = {{.where = line(14), .seconds = 5}};
  EXPECT_EQ(scene.ids(), Ids{"host-bound"});
  EXPECT_EQ(scene.finding().where, line(14));
  EXPECT_TRUE(scene.finding().evidence.back().ends_with("only 1.50 times as fast"));
}

TEST(HostBound, FiresOnOneOffWorkOnlyWhenItDrownsTheGpus) {
  EXPECT_EQ(with_one_off_work(0.1).ids(), Ids{"host-bound"});
  EXPECT_EQ(with_one_off_work(2.5).ids(), Ids{});
  EXPECT_EQ(with_one_off_work(2.5).ids(Severity::kNote), Ids{"host-bound"});
}

TEST(HostBound, SilentWhenTheThreadSleepsButSaysThatItCouldNotTellWhy) {
  Working scene = with_gaps();
  scene.timeline().gap_sleep_s = 5;
  EXPECT_TRUE(scene.silent());
  EXPECT_TRUE(scene.report().unseen.at(0).what.starts_with("what the program was waiting for"));
}

TEST(HostBound, SilentForAFrameworksOwnTimeBetweenKernels) {
  Working scene;
  scene.timeline().gaps = {{.where = line(15), .count = 15'000, .seconds = 5}};
  scene.timeline().launches = {{.where = line(15), .count = 15'000}};
  scene.timeline().host_work = {{.where = line(15), .seconds = 5}};
  EXPECT_TRUE(scene.silent());
}

TEST(HostBound, SilentWhenLostKernelsLookLikeGaps) {
  Working scene = with_gaps();
  scene.timeline().host_work = {{.where = line(14), .seconds = 5}};
  scene.trace().lost_launches = 5000;
  EXPECT_TRUE(scene.silent());
}

TEST(HostBound, SilentForWhatASampleLeavesOverOfTimeWithoutACore) {
  Working scene = with_gaps();
  scene.timeline().traced_s = 0.3;
  scene.timeline().host_work = {{.where = line(14), .seconds = 2}};
  scene.timeline().gap_preempted_s = 3;
  EXPECT_TRUE(scene.silent());
}

TEST(HostBound, SilentForImportsAlone) {
  Working scene = with_one_off_work(0.1);
  Process& process = scene.run().processes.front();
  process.compute_s = 0.2;
  process.hot_lines = {};
  process.imports = {{.package = "torch", .seconds = 7.5}};
  EXPECT_TRUE(scene.silent());
}

}  // namespace
}  // namespace gpuwhy::scenes
