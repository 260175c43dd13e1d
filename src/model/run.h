// Everything observed about one run of a program. Its size is bounded, however long the program ran.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/facts.h"
#include "model/finding.h"
#include "model/libraries.h"
#include "model/process.h"
#include "model/trace.h"

namespace gpuwhy {

// Which ways of observing were in effect. Where one was not, its silence proves nothing.
struct Observers {
  bool audit = false;
  bool cuda = false;
  bool opencl = false;
};

struct Run {
  std::vector<std::string> command;
  double wall_s = 0;
  // Both are empty in a checkpoint of a program that still runs.
  std::optional<int> exit_code;
  std::optional<int> signal;
  Observers observers;
  std::vector<Process> processes;
  std::vector<Trace> traces;
  std::vector<LibraryRequest> libraries;
  // The different values that CUDA_VISIBLE_DEVICES last had in the processes that asked for GPU libraries.
  std::vector<std::optional<std::string>> visible_devices;
  // From the driver's own counters, which are read only when kernels can't be traced.
  std::optional<bool> gpu_seen_busy;
  // Processes that may have used a GPU with no agent to see it.
  uint64_t untraced_processes = 0;
  uint64_t dropped_records = 0;
  std::vector<Unseen> unseen;

  [[nodiscard]] const Process* process(int pid) const;
  // Whether work ran on any device, a CPU under OpenCL included.
  [[nodiscard]] bool has_device_work() const;
  // Empty when it could not be seen.
  [[nodiscard]] std::optional<bool> gpu_used() const;
};

// What `run --keep` saves, and all that rules need.
struct Recording {
  Facts machine;
  Run run;
};

}  // namespace gpuwhy
