#include "record/sampling/process_tree.h"

#include <dirent.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "os/files.h"

namespace gpuwhy::record {
namespace {

constexpr int kListingsAfterFork = 20;

int to_pid(std::string_view text) {
  int pid = 0;
  std::from_chars(text.begin(), text.end(), pid);
  return pid;
}

// In rising order.
std::vector<int> list_pids() {
  std::vector<int> pids;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir("/proc"), closedir);
  if (!folder) return pids;
  while (const dirent* entry = readdir(folder.get())) {
    if (const int pid = to_pid(static_cast<const char*>(entry->d_name)); pid > 0) pids.push_back(pid);
  }
  std::ranges::sort(pids);
  return pids;
}

// The pid that the kernel gave out last. Zero in sandboxes that don't tell.
int last_created() {
  const std::string text = os::read_file("/proc/loadavg", 256).text;
  return to_pid(std::string_view(text).substr(text.rfind(' ') + 1));
}

}  // namespace

ProcessTree::ProcessTree(int root_pid) {
  if (const std::optional<TaskStat> root = process_stat(root_pid)) root_start_ticks_ = root->start_ticks;
  // A large machine has thousands of processes. Those numbered before the root are older, and need no asking.
  for (const int pid : list_pids()) {
    if (pid < root_pid) in_tree_.emplace(pid, false);
  }
}

std::vector<int> ProcessTree::new_descendants() {
  const int newest = last_created();
  // A pid is given out well before a large process has been copied and is listed, so look a few more times.
  if (newest == 0 || newest != last_created_) listings_due_ = kListingsAfterFork;
  last_created_ = newest;
  if (listings_due_ == 0) return {};
  --listings_due_;
  const std::vector<int> pids = list_pids();
  std::erase_if(in_tree_, [&](const auto& entry) { return !std::ranges::binary_search(pids, entry.first); });
  std::multimap<int, int> children;
  for (const int pid : pids) {
    if (!in_tree_.emplace(pid, false).second) continue;
    if (const std::optional<TaskStat> stat = process_stat(pid)) children.emplace(stat->parent, pid);
  }

  std::vector<int> found;
  for (const auto& [parent, child] : children) {
    if (const auto known = in_tree_.find(parent); known != in_tree_.end() && known->second)
      found.push_back(child);
  }
  for (size_t next = 0; next < found.size(); ++next) {
    in_tree_[found[next]] = true;
    for (auto child = children.extract(found[next]); child; child = children.extract(found[next]))
      found.push_back(child.mapped());
  }
  return found;
}

std::optional<TaskStat> ProcessTree::adopt(int pid) {
  std::optional<TaskStat> stat = process_stat(pid);
  if (!stat || stat->start_ticks < root_start_ticks_) return std::nullopt;
  in_tree_[pid] = true;
  return stat;
}

}  // namespace gpuwhy::record
