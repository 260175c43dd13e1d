#pragma once

#include <cstdio>

namespace gpuwhy::os {

struct Terminal {
  bool present = false;
  int columns = 0;  // zero when unknown
};

// The terminal that the stream writes to, if it does.
Terminal terminal_of(std::FILE* stream);

}  // namespace gpuwhy::os
