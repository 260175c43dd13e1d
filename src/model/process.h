// What one process of the program did on the host, from samples.
#pragma once

#include <string>
#include <vector>

#include "model/location.h"

namespace gpuwhy {

struct HotLine {
  Location where;
  double seconds = 0;  // of wall time spent computing there
};

struct ImportTime {
  std::string package;
  double seconds = 0;
};

struct Process {
  int pid = 0;
  std::string program;
  std::string python_version;  // "3.12"; empty unless it runs Python
  // GPU-capable frameworks whose native code it loaded, by import name: "torch", "cupy", "jax", ...
  std::vector<std::string> frameworks;
  // Paths of the GPU libraries that it had mapped.
  std::vector<std::string> gpu_libraries;
  double started_s = 0;  // since the run began
  double ended_s = 0;
  double cpu_s = 0;      // of all its threads
  double compute_s = 0;  // wall time spent computing, imports and compilers aside
  std::vector<HotLine> hot_lines;
  std::vector<ImportTime> imports;
};

}  // namespace gpuwhy
