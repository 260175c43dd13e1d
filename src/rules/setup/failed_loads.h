// What the rules about libraries share: why a load failed, whether that mattered, and how to say it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/run.h"

namespace gpuwhy::rules {

enum class LoadFault : uint8_t { kMissing, kCorrupt, kWrongArchitecture };

struct FailedLoad {
  const LibraryRequest* request = nullptr;
  const LibraryFile* file = nullptr;  // the one at fault; null for a missing library
};

// One for each library that no name or place made up for.
std::vector<FailedLoad> failed_loads(const Run& run, LoadFault fault);

// Whether the program ended badly, with this as the last GPU library that it asked for.
bool ended_the_program(const Run& run, const LibraryRequest& request);
// Whether that, or the lack of this library, kept work off the GPU.
bool load_mattered(const Recording& recording, const LibraryRequest& request);

std::string name_of(const LibraryRequest& request);
std::string who_asked(const LibraryRequest& request);
std::string places_tried(const LibraryRequest& request);
// "/usr/lib/libcuda.so.1 is empty"
std::string state_of(const LibraryFile& file);

}  // namespace gpuwhy::rules
