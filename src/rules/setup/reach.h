// What a program reached for, and how far it got.
#pragma once

#include <string_view>

#include "model/run.h"

namespace gpuwhy::rules {

// Whether it asked for such a library, with or without success.
bool asked_for(const Run& run, LibraryRole role);
bool uses_framework(const Run& run, std::string_view name);

bool wants_cuda(const Run& run);
bool wants_opencl(const Run& run);
// Whether it loaded a framework that has GPU builds, whichever build this is.
bool has_framework(const Run& run);
bool has_gpu_code(const Run& run);

// Whether a driver of this kind showed the program a GPU. No file or setting that looks wrong outweighs that.
bool was_offered_gpu(const Run& run, Backend backend);
bool cuda_worked(const Run& run);

// Whether it ended badly by itself, rather than being stopped.
bool program_failed(const Run& run);

}  // namespace gpuwhy::rules
