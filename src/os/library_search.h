// Where glibc's loader looks for a library, short of the RPATH and RUNPATH of whatever asks for it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "os/environment.h"
#include "os/file_system.h"

namespace gpuwhy::os {

// The paths that it would try for this name, in order: LD_LIBRARY_PATH, its cache, the system's folders.
std::vector<std::string> library_candidates(const FileSystem& files, const Environment& environment,
                                            const std::string& name);

// The paths that the contents of /etc/ld.so.cache give for this name, whatever their architecture.
std::vector<std::string> paths_in_loader_cache(std::string_view cache, std::string_view name);

}  // namespace gpuwhy::os
