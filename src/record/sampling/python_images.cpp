#include "record/sampling/python_images.h"

#include "record/sampling/proc.h"
#include "record/sites/mapped_elf.h"
#include "wire/patterns.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxKnownFiles = 1024;

}  // namespace

std::optional<PythonImage> PythonImages::find(int pid, const std::string& program,
                                              const std::vector<MappedFile>& files) {
  std::optional<PythonImage> found;
  for (const MappedFile& file : files) {
    const bool is_program = file.path == program;
    // A program with Python built in may have a libpython loaded too, which then lies unused.
    if (!is_program && (found || !wire::file_name(file.path).starts_with("libpython"))) continue;
    // The path through /proc also works in a container. /proc/PID/exe won't do: an exec may have changed it.
    const PythonImage::Symbols& offsets = symbols(file, proc_path(pid, "root" + file.path));
    if (!offsets.contains("Py_Initialize")) continue;
    found = PythonImage{.file = file, .offsets = offsets};
    if (is_program) break;
  }
  return found;
}

const PythonImage::Symbols& PythonImages::symbols(const MappedFile& file, const std::string& readable_path) {
  static const PythonImage::Symbols none;
  const std::pair key(file.path, file.inode);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  MappedElf elf(readable_path);
  if (elf.get() == nullptr) elf = MappedElf(file.path);
  if (elf.get() == nullptr) return none;
  if (known_.size() == kMaxKnownFiles) known_.clear();
  PythonImage::Symbols& offsets = known_[key];
  const uint64_t first_address = elf.first_address();
  elf.for_each_symbol(MappedElf::Table::kExported, [&](const MappedElf::Symbol& symbol) {
    if (wire::is_any(symbol.name, {"Py_Initialize", "_PyRuntime", "PyCode_Type", "Py_Version", "Py_NewRef",
                                   "PyFrame_GetCode"}))
      offsets.emplace(symbol.name, symbol.address - first_address);
  });
  return offsets;
}

}  // namespace gpuwhy::record
