#pragma once

#include <stdexcept>
#include <string>

#include "cli/verbs.h"
#include "model/run.h"
#include "os/child.h"
#include "os/environment.h"

namespace gpuwhy::cli {

inline constexpr const char* kRecordingFile = "recording.json";

// The program could not be started. The status is the one that a shell would give.
struct StartError : std::runtime_error {
  StartError(const std::string& message, int exit_status)
      : std::runtime_error(message), status(exit_status) {}
  int status;
};

// Runs the program to its end, and returns what was seen, with secrets masked. Throws StartError.
Recording observe(os::Child& child, const RunOptions& options, const os::Environment& environment);

}  // namespace gpuwhy::cli
