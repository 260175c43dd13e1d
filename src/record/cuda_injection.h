#pragma once

#include <optional>
#include <string>

#include "model/finding.h"
#include "os/environment.h"

namespace gpuwhy::record {

// Has the CUDA driver load our agent. Returns why not, if it can't be done.
std::optional<Unseen> enable_cuda_agent(os::Environment& environment, const std::string& lib_dir);

}  // namespace gpuwhy::record
