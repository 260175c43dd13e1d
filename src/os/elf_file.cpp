#include "os/elf_file.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

namespace gpuwhy::os {
namespace {

#ifdef __x86_64__
constexpr uint16_t kOurMachine = EM_X86_64;
#elif defined(__aarch64__)
constexpr uint16_t kOurMachine = EM_AARCH64;
#else
#error "gpuwhy runs on x86-64 and on 64-bit Arm"
#endif

constexpr uint64_t kMostTableBytes = 4U << 20U;

// As many whole entries as the file holds.
template <typename Entry>
std::vector<Entry> read_table(const FileSystem& files, const std::string& path, uint64_t offset,
                              uint64_t bytes) {
  const std::string raw = files.read(path, offset, std::min(bytes, kMostTableBytes)).value_or("");
  std::vector<Entry> entries(raw.size() / sizeof(Entry));
  if (!entries.empty()) std::memcpy(entries.data(), raw.data(), entries.size() * sizeof(Entry));
  return entries;
}

uint64_t end_of(uint64_t offset, uint64_t bytes) {
  return offset + std::min(bytes, std::numeric_limits<uint64_t>::max() - offset);
}

}  // namespace

std::optional<ElfFile> read_elf(const FileSystem& files, const std::string& path) {
  const std::string start = files.read(path, 0, sizeof(Elf64_Ehdr)).value_or("");
  if (!start.starts_with(ELFMAG)) return std::nullopt;
  Elf64_Ehdr header{};
  // The loader checks the length before anything else.
  if (start.size() < sizeof header) return ElfFile{.native = true, .needed_bytes = sizeof header};
  std::memcpy(&header, start.data(), sizeof header);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != kOurMachine) return ElfFile{};

  const uint64_t table_bytes = header.e_phnum * sizeof(Elf64_Phdr);
  ElfFile elf{.native = true,
              .shared = header.e_type == ET_DYN && header.e_phnum > 0,
              .needed_bytes = end_of(header.e_phoff, table_bytes)};
  for (const Elf64_Phdr& segment : read_table<Elf64_Phdr>(files, path, header.e_phoff, table_bytes)) {
    if (segment.p_type != PT_LOAD) continue;
    elf.needed_bytes = std::max(elf.needed_bytes, end_of(segment.p_offset, segment.p_filesz));
  }
  return elf;
}

std::optional<std::string> read_short_function(const FileSystem& files, const std::string& path,
                                               std::string_view name, size_t max_bytes) {
  const auto headers = read_table<Elf64_Ehdr>(files, path, 0, sizeof(Elf64_Ehdr));
  if (headers.empty()) return std::nullopt;
  const auto sections =
      read_table<Elf64_Shdr>(files, path, headers[0].e_shoff, headers[0].e_shnum * sizeof(Elf64_Shdr));
  const auto table = std::ranges::find(sections, SHT_DYNSYM, &Elf64_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size()) return std::nullopt;
  const Elf64_Shdr& strings = sections[table->sh_link];
  const std::string names =
      files.read(path, strings.sh_offset, std::min(strings.sh_size, kMostTableBytes)).value_or("");

  const std::string wanted = std::string(name) + '\0';
  for (const Elf64_Sym& symbol : read_table<Elf64_Sym>(files, path, table->sh_offset, table->sh_size)) {
    if (symbol.st_name >= names.size() || names.compare(symbol.st_name, wanted.size(), wanted) != 0) continue;
    if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= sections.size()) continue;
    if (symbol.st_size > max_bytes) return std::nullopt;
    const Elf64_Shdr& code = sections[symbol.st_shndx];
    return files.read(path, symbol.st_value - code.sh_addr + code.sh_offset, symbol.st_size);
  }
  return std::nullopt;
}

}  // namespace gpuwhy::os
