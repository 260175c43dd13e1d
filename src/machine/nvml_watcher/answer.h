#pragma once

#include <array>

namespace gpuwhy::machine {

// What gpuwhy-nvml-watcher has seen so far. It sends this for each byte that it is sent.
struct WatcherAnswer {
  std::array<int, 1024> computed{};  // the latest pids that were seen to compute; the rest is zeros
  bool all_unused = false;           // every sample of every GPU was read, and showed no process and no load
};

}  // namespace gpuwhy::machine
