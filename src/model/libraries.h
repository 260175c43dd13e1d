// The GPU libraries that a program asked the dynamic loader for.
#pragma once

#include <string>
#include <vector>

namespace gpuwhy {

struct LibraryRequest {
  std::string name;
  std::vector<std::string> tried;
  std::string loaded;  // the copy that won, if any
};

}  // namespace gpuwhy
