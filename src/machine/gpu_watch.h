// Asks the driver's own counters whether a program computed on a GPU, for when its kernels can't be traced.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "machine/nvml_watcher/answer.h"
#include "os/descriptor.h"

namespace gpuwhy::machine {

// NVML is loaded by a child process, which watches from construction to destruction. When NVML is absent,
// crashes or hangs, the answer is "unknown".
class GpuWatch {
 public:
  explicit GpuWatch(const std::string& lib_dir,
                    std::chrono::milliseconds deadline = std::chrono::milliseconds(1000));
  GpuWatch(const GpuWatch&) = delete;
  GpuWatch& operator=(const GpuWatch&) = delete;
  ~GpuWatch();

  // True when one of these processes was seen to compute, and false when every GPU stayed unused.
  // It may be asked again, and waits no longer than the deadline.
  [[nodiscard]] std::optional<bool> saw_work(const std::vector<int>& pids);

 private:
  std::optional<WatcherAnswer> ask();

  std::chrono::milliseconds deadline_;
  os::Descriptor socket_;
  pid_t watcher_ = 0;
  WatcherAnswer latest_;
};

}  // namespace gpuwhy::machine
