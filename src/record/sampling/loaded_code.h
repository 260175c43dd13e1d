#pragma once

#include <optional>
#include <set>
#include <string>

#include "model/process.h"
#include "record/sampling/proc.h"
#include "record/sampling/remote_python.h"

namespace gpuwhy::record {

// What one process has loaded: its program, interpreter, frameworks and GPU libraries. Reading its maps
// holds up its own calls to mmap, so they are read only when their size has changed, and ever less often.
class LoadedCode {
 public:
  LoadedCode(int pid, const TaskStat& stat, uint64_t now_ns);

  void update(const TaskStat& stat, uint64_t now_ns, PythonImages& images);
  // A framework that is being imported is looked for more often, since the program may end soon after.
  void expect(std::string_view package);
  // Frees what only a live process needs.
  void close();

  // Null unless the process runs Python.
  RemotePython* python() { return python_ ? &*python_ : nullptr; }
  [[nodiscard]] bool uses_gpu_code() const { return !frameworks_.empty() || !gpu_libraries_.empty(); }
  // Fills program, python_version, frameworks and gpu_libraries.
  void summarise(Process& process) const;

 private:
  [[nodiscard]] bool due(const TaskStat& stat, uint64_t now_ns) const;
  void read_maps(PythonImages& images, bool young);

  int pid_;
  uint64_t first_seen_ns_;
  TaskStat stat_;  // as it was when the maps were last read
  uint64_t read_ns_ = 0;
  uint64_t read_cost_ns_ = 0;
  bool expecting_ = false;

  std::string program_;
  std::optional<RemotePython> python_;
  std::string python_version_;
  std::set<std::string, std::less<>> frameworks_;
  std::set<std::string> gpu_libraries_;
};

}  // namespace gpuwhy::record
