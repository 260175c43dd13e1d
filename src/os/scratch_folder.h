#pragma once

#include <string>

#include "os/environment.h"

namespace gpuwhy::os {

// A folder that only this user can enter, on a disk of this machine. It is removed with all that it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(const Environment& environment);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Absolute. Empty when no temporary folder would do.
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// The folder that holds our agents: lib/gpuwhy, beside the bin/ that we were started from.
std::string library_folder();

}  // namespace gpuwhy::os
