// Just enough of ELF to say why the loader would refuse a file. libelf is of no help there: it refuses a
// damaged file too, without saying how much is missing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "os/file_system.h"

namespace gpuwhy::os {

struct ElfFile {
  bool native = false;        // of our own word size and processor; nothing below is read unless it is
  bool shared = false;        // a shared object, or a position-independent program
  uint64_t needed_bytes = 0;  // how much of the file the loader reads or maps
};

// Nothing unless the file starts as ELF does.
std::optional<ElfFile> read_elf(const FileSystem& files, const std::string& path);

// The machine code of a function that a native library exports, if it is no longer than max_bytes.
std::optional<std::string> read_short_function(const FileSystem& files, const std::string& path,
                                               std::string_view name, size_t max_bytes);

}  // namespace gpuwhy::os
