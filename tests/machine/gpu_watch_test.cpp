#include "machine/gpu_watch.h"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <thread>

namespace gpuwhy::machine {
namespace {

using namespace std::chrono_literals;

constexpr int kGpuUser = 4242;
constexpr auto kPatience = 20s;

GpuWatch watch(const char* behaviour, std::chrono::milliseconds deadline = kPatience) {
  setenv("LD_LIBRARY_PATH", MOCK_NVML_DIR, 1);
  setenv("MOCK_NVML", behaviour, 1);
  setenv("MOCK_NVML_PID", std::to_string(kGpuUser).c_str(), 1);
  return GpuWatch(GPUWHY_LIB_DIR, deadline);
}

TEST(GpuWatch, SeesOurProcessCompute) { EXPECT_EQ(watch("busy").saw_work({1, kGpuUser}), true); }

TEST(GpuWatch, SeesAnUnusedGpu) { EXPECT_EQ(watch("unused").saw_work({kGpuUser}), false); }

TEST(GpuWatch, CannotTellWhoseWorkAnotherPidIs) { EXPECT_EQ(watch("busy").saw_work({1}), std::nullopt); }

TEST(GpuWatch, DoesNotTakeAContextForWork) { EXPECT_EQ(watch("held").saw_work({kGpuUser}), std::nullopt); }

TEST(GpuWatch, GivesTheLoadToASoleUserOnceEarlierLoadHasFaded) {
  GpuWatch watching = watch("busy-without-samples");
  const auto start = std::chrono::steady_clock::now();
  while (!watching.saw_work({kGpuUser}) && std::chrono::steady_clock::now() < start + kPatience)
    std::this_thread::sleep_for(10ms);
  EXPECT_EQ(watching.saw_work({kGpuUser}), true);
  EXPECT_GE(std::chrono::steady_clock::now() - start, 1s);
}

TEST(GpuWatch, KnowsNothingWhenNvmlIsBrokenAndLeavesNoChild) {
  EXPECT_EQ(watch("fails").saw_work({kGpuUser}), std::nullopt);
  EXPECT_EQ(watch("crashes").saw_work({kGpuUser}), std::nullopt);
  EXPECT_EQ(watch("hangs", 100ms).saw_work({kGpuUser}), std::nullopt);
  EXPECT_EQ(GpuWatch("/no/such/folder").saw_work({kGpuUser}), std::nullopt);
  // A loaded machine may be slow to end one, but none may live on.
  while (wait(nullptr) > 0) {
  }
  EXPECT_EQ(errno, ECHILD);
}

}  // namespace
}  // namespace gpuwhy::machine
