#pragma once

#include "agent/opencl/api.h"

namespace gpuwhy::agent::opencl {

// Puts our hooks into the dispatch table that this platform's objects share, unless they are there already.
bool patch_table(cl_platform_id platform, decltype(Api::clGetPlatformIDs) loader_platforms);

}  // namespace gpuwhy::agent::opencl
