#include "record/sites/mapped_elf.h"

#include <fcntl.h>
#include <gelf.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "os/descriptor.h"

namespace gpuwhy::record {
namespace {

Elf* open_elf(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return nullptr;
  const os::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!file) return nullptr;
  elf_version(EV_CURRENT);
  Elf* elf = elf_begin(file.get(), ELF_C_READ_MMAP, nullptr);
  if (elf_kind(elf) == ELF_K_ELF && elf_cntl(elf, ELF_C_FDDONE) == 0) return elf;
  elf_end(elf);
  return nullptr;
}

// Empty unless its last string is ended.
std::string_view string_table(Elf* elf, size_t section) {
  const Elf_Data* data = elf_getdata(elf_getscn(elf, section), nullptr);
  if (data == nullptr || data->d_buf == nullptr) return {};
  const std::string_view table(static_cast<const char*>(data->d_buf), data->d_size);
  return table.ends_with('\0') ? table : std::string_view();
}

}  // namespace

MappedElf::MappedElf(const std::string& path) : elf_(open_elf(path), elf_end) {}

void MappedElf::for_each_symbol(Table table, const std::function<void(const Symbol&)>& visit) const {
  const GElf_Word type = table == Table::kExported ? SHT_DYNSYM : SHT_SYMTAB;
  for (Elf_Scn* section = elf_nextscn(get(), nullptr); section != nullptr;
       section = elf_nextscn(get(), section)) {
    GElf_Shdr header{};
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != type) continue;
    Elf_Data* data = elf_getdata(section, nullptr);
    const std::string_view names = string_table(get(), header.sh_link);
    GElf_Sym symbol{};
    for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
      if (symbol.st_shndx == SHN_UNDEF || symbol.st_name >= names.size()) continue;
      visit({.name = &names[symbol.st_name],
             .address = symbol.st_value,
             .size = symbol.st_size,
             .is_function = GELF_ST_TYPE(symbol.st_info) == STT_FUNC});
    }
  }
}

void MappedElf::release_pages() const {
  // With its descriptor gone, libelf has a whole image only where that is the read-only mapping.
  size_t bytes = 0;
  if (char* image = elf_rawfile(get(), &bytes)) madvise(image, bytes, MADV_DONTNEED);
}

uint64_t MappedElf::first_address() const {
  GElf_Phdr segment{};
  for (int index = 0; gelf_getphdr(get(), index, &segment) != nullptr; ++index) {
    if (segment.p_type == PT_LOAD) return segment.p_vaddr - segment.p_offset;
  }
  return 0;
}

}  // namespace gpuwhy::record
