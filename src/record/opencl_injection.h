#pragma once

#include <optional>
#include <string>

#include "model/finding.h"
#include "os/environment.h"

namespace gpuwhy::record {

// Sets the variables that make any OpenCL loader load our agent, beside the user's own layers and drivers.
// Returns why not, when it can't be done.
std::optional<Unseen> enable_opencl_agent(os::Environment& environment, const std::string& lib_dir);

}  // namespace gpuwhy::record
