#pragma once

#include <map>
#include <optional>
#include <vector>

#include "record/sampling/proc.h"

namespace gpuwhy::record {

// Finds the processes that descend from one. Many kernels lack /proc/PID/task/TID/children, so it lists
// /proc, and asks each pid for its parent once.
class ProcessTree {
 public:
  explicit ProcessTree(int root_pid);

  // Those that have appeared since the last call.
  std::vector<int> new_descendants();
  // Makes a process, and its children from now on, part of the tree. Empty when it is gone, or is older than
  // the root: a pid from another namespace can name a stranger here.
  std::optional<TaskStat> adopt(int pid);

 private:
  std::map<int, bool> in_tree_;  // for every pid of the last listing
  uint64_t root_start_ticks_ = 0;
  int last_created_ = 0;
  int listings_due_ = 0;
};

}  // namespace gpuwhy::record
