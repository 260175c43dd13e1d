// Each verb's options, and the function that carries it out and returns the exit status.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace gpuwhy::cli {

inline constexpr int kNothingFound = 0;
inline constexpr int kProblemFound = 1;
inline constexpr int kBadUsage = 2;
inline constexpr int kCouldNotTell = 3;

// Ends the command with its message and status 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct RunOptions {
  std::vector<std::string> command;
  bool full = false;
  std::string keep;
  std::string json;
  std::vector<std::string> fail_on;
  std::vector<std::string> without;
};
int run_verb(const RunOptions& options);

struct ReportOptions {
  std::string source;
  std::string json;
};
int report_verb(const ReportOptions& options);

struct ExplainOptions {
  std::string cause;
  std::string json;
};
int explain_verb(const ExplainOptions& options);

struct DemoOptions {
  std::string scene;
  std::string json;
};
int demo_verb(const DemoOptions& options);

}  // namespace gpuwhy::cli
