// What gpuwhy concludes. Its JSON is the public contract: see docs/report.schema.json.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/facts.h"
#include "model/finding.h"
#include "model/libraries.h"
#include "model/process.h"
#include "model/trace.h"

namespace gpuwhy {

enum class Verdict : uint8_t { kHealthy, kNoGpu, kProblems, kUnknown };

// Seconds that sum to the wall time.
struct Account {
  double startup = 0;
  double compile = 0;
  double kernels = 0;
  double copies = 0;
  double idle = 0;
  double other = 0;
};

struct TopKernel {
  std::string name;
  double launches = 0;
  double seconds = 0;
  Location where;
};

struct RunSummary {
  std::vector<std::string> command;
  double wall_s = 0;
  std::optional<int> exit_code;
  std::optional<int> signal;
  std::optional<bool> gpu_used;
  Account account;
  // The share of the device's working span that was traced. Under one, the times and counts are estimates.
  double traced_share = 1;
  // The part of `account.other` in which kernels could not be seen.
  double unseen_s = 0;
  double driver_start_s = 0;  // a part of `account.startup`
  std::vector<ImportTime> imports;
  std::vector<TopKernel> top_kernels;
  std::vector<FailedCall> failed_calls;
  std::vector<LibraryRequest> libraries;
};

struct ReportDevice {
  Backend backend = Backend::kCuda;
  std::string name;
  DeviceType type = DeviceType::kGpu;
  bool used = false;

  bool operator==(const ReportDevice&) const = default;
};

struct Report {
  std::string gpuwhy;  // the version that made it
  Verdict verdict = Verdict::kUnknown;
  std::vector<Finding> findings;  // the most important first
  std::vector<Unseen> unseen;
  Facts machine;
  std::optional<RunSummary> run;
  std::vector<ReportDevice> devices;
};

}  // namespace gpuwhy
