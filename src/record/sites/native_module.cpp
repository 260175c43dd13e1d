#include "record/sites/native_module.h"

#include <elfutils/libdwelf.h>

#include <cstring>
#include <filesystem>

#include "model/text.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxKnownAddresses = 4096;

std::string_view build_id(const MappedElf& file) {
  const void* id = nullptr;
  const ssize_t size = dwelf_elf_gnu_build_id(file.get(), &id);
  return size > 0 ? std::string_view(static_cast<const char*>(id), static_cast<size_t>(size)) : "";
}

MappedElf linked_debug_file(const MappedElf& file, const std::string& path) {
  GElf_Word checksum = 0;
  const char* name = file.get() != nullptr ? dwelf_elf_gnu_debuglink(file.get(), &checksum) : nullptr;
  if (name == nullptr) return MappedElf("");
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  for (const auto& place : {folder, folder / ".debug", "/usr/lib/debug" / folder.relative_path()}) {
    MappedElf candidate(place / name);
    // One left from an earlier build would give wrong lines.
    if (candidate.get() != nullptr && place / name != path && build_id(candidate) == build_id(file))
      return candidate;
  }
  return MappedElf("");
}

}  // namespace

NativeModule::NativeModule(const std::string& path)
    : name_(text::base_name(path)),
      file_(path),
      debug_file_(linked_debug_file(file_, path)),
      debug_info_(described_file()) {
  const auto add = [this](const MappedElf::Symbol& symbol) {
    if (symbol.is_function) symbols_.add(symbol.address, symbol.address + symbol.size, symbol.name);
  };
  file_.for_each_symbol(MappedElf::Table::kExported, add);
  described_file().for_each_symbol(MappedElf::Table::kFull, add);
  described_file().release_pages();
}

std::vector<NativeFrame> NativeModule::frames(uint64_t return_address) {
  if (const auto found = known_.find(return_address); found != known_.end()) return found->second;
  // The return address itself may belong to the next line, or even the next function.
  const uint64_t call = return_address - 1;
  std::vector<NativeFrame> frames = debug_info_.frames(call);
  if (frames.empty()) frames.emplace_back();
  // What follows a dot names a copy that the optimiser made: "solve.cold", "solve.isra.0".
  if (const char* const* symbol = symbols_.find(call); symbol != nullptr && frames.back().symbol.empty())
    frames.back().symbol.assign(*symbol, std::strcspn(*symbol, "."));
  described_file().release_pages();
  for (NativeFrame& frame : frames) {
    frame.module = name_;
    frame.address = return_address;
  }
  if (known_.size() == kMaxKnownAddresses) known_.clear();
  known_.emplace(return_address, frames);
  return frames;
}

}  // namespace gpuwhy::record
