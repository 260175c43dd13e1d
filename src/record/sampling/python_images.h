#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "record/sampling/mappings.h"

namespace gpuwhy::record {

// The file that holds a process's interpreter, as it is loaded there.
struct PythonImage {
  using Symbols = std::map<std::string, uint64_t, std::less<>>;

  MappedFile file;
  Symbols offsets;  // from the file's first byte

  // Zero when the interpreter does not export it.
  [[nodiscard]] uint64_t symbol(std::string_view name) const {
    const auto found = offsets.find(name);
    return found != offsets.end() ? file.address + found->second : 0;
  }
};

// Finds interpreters, in a program itself or in its libpython. Each file is read once a run.
class PythonImages {
 public:
  std::optional<PythonImage> find(int pid, const std::string& program, const std::vector<MappedFile>& files);

 private:
  const PythonImage::Symbols& symbols(const MappedFile& file, const std::string& readable_path);

  std::map<std::pair<std::string, uint64_t>, PythonImage::Symbols> known_;
};

}  // namespace gpuwhy::record
