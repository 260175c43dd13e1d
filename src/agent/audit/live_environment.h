// The program's environment as it is now. setenv moves it away from where the kernel put it, and only the
// program's C library knows where to.
#pragma once

#include <link.h>

namespace gpuwhy::agent::audit {

// Call for each library that the program starts with.
void look_for_c_library(const link_map& object);

// The original, where the C library can't say.
char* const* live_environment(char* const* original);

}  // namespace gpuwhy::agent::audit
