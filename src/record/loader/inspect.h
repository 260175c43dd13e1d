// The loader does not tell an auditor why it refused a file, so we look at the files ourselves.
#pragma once

#include <string>

#include "model/libraries.h"
#include "os/environment.h"
#include "os/file_system.h"

namespace gpuwhy::record {

LibraryFile inspect_library(const os::FileSystem& files, const std::string& path);

// Fills in what the files say, from `found` on, and drops from `tried` what is of no help to a reader.
void inspect_request(const os::FileSystem& files, const os::Environment& environment,
                     LibraryRequest& request);

}  // namespace gpuwhy::record
