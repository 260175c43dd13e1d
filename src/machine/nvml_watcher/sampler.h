#pragma once

#include <nvml.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

#include "machine/nvml_watcher/answer.h"

namespace gpuwhy::machine {

// Reads every GPU's load and processes through NVML, which it loads.
class NvmlSampler {
 public:
  NvmlSampler();

  void sample();
  [[nodiscard]] const WatcherAnswer& answer() const { return answer_; }

 private:
  struct Gpu {
    nvmlDevice_t handle = nullptr;
    int sole_user = 0;  // the only process on it in the latest samples, if there is just one
    std::chrono::steady_clock::time_point sole_since;
  };
  using ListProcesses = decltype(&nvmlDeviceGetComputeRunningProcesses_v3);

  template <typename Function>
  Function find(const char* name) const;
  [[nodiscard]] std::optional<std::vector<int>> users(const Gpu& gpu, const char* list_name) const;
  bool sample_each_process(const Gpu& gpu);
  void sample_whole(Gpu& gpu, bool attribute);
  void mark_computed(int pid);

  void* library_;
  unsigned long long started_us_;
  std::vector<Gpu> gpus_;
  size_t marked_ = 0;
  WatcherAnswer answer_;
};

}  // namespace gpuwhy::machine
