#include "agent/audit/static_tls.h"

#include "agent/audit/bare.h"

namespace gpuwhy::agent::audit {
namespace {

// glibc adds 288 bytes to the reserve of 1,664 for an auditor. libc and libgomp together take about that.
constexpr size_t kBudgetBytes = 512;
constexpr size_t kMostAlignment = 64;

#ifdef __x86_64__
constexpr unsigned kStaticTlsRelocation = R_X86_64_TPOFF64;
#else
constexpr unsigned kStaticTlsRelocation = 1030;  // R_AARCH64_TLS_TPREL, which old headers lack
#endif

size_t used_bytes = 0;
// Some object wants another's variable in static TLS. We can't tell whose, so all count from then on.
bool any_may_be_static = false;

Elf64_Xword dynamic_value(const link_map& object, Elf64_Sxword tag) {
  for (const Elf64_Dyn* entry = object.l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

// The loader has already moved these addresses, unless the section is read-only.
template <typename Entry>
const Entry* dynamic_table(const link_map& object, Elf64_Sxword tag) {
  const Elf64_Addr address = dynamic_value(object, tag);
  return reinterpret_cast<const Entry*>(address < object.l_addr ? address + object.l_addr : address);
}

// libc's variables are counted with libc, and those of libstdc++'s call_once take 32 bytes.
bool is_runtime_variable(const char* name) {
  return starts_with(name, "errno") || starts_with(name, "__h_errno") || starts_with(name, "__resp") ||
         starts_with(name, "__libc_") || starts_with(name, "_ZSt");
}

// Read from relocations, since not every linker sets DF_STATIC_TLS.
bool wants_static_tls(const link_map& object) {
  const size_t count = dynamic_value(object, DT_RELASZ) / sizeof(Elf64_Rela);
  const auto* relocations = dynamic_table<Elf64_Rela>(object, DT_RELA);
  const auto* symbols = dynamic_table<Elf64_Sym>(object, DT_SYMTAB);
  const auto* names = dynamic_table<char>(object, DT_STRTAB);
  bool wants = false;
  // The relative ones, which are most, come first.
  for (size_t index = dynamic_value(object, DT_RELACOUNT); index < count; ++index) {
    const Elf64_Xword info = relocations[index].r_info;
    if (ELF64_R_TYPE(info) != kStaticTlsRelocation) continue;
    const Elf64_Sym& symbol = symbols[ELF64_R_SYM(info)];
    if (ELF64_R_SYM(info) == 0 || symbol.st_shndx != SHN_UNDEF) {
      wants = true;
    } else if (!is_runtime_variable(names + symbol.st_name)) {
      any_may_be_static = true;
    }
  }
  return wants;
}

// From the file, since link_map's public part does not say where the program headers are mapped.
size_t tls_bytes(const char* path) {
  const BareFile file(path, O_RDONLY);
  Elf64_Ehdr header;   // NOLINT(*-member-init): zeroing could call memset, which we lack
  Elf64_Phdr segment;  // NOLINT(*-member-init)
  if (!file || system_call(SYS_pread64, file.number(), &header, sizeof header, 0) != sizeof header) return 0;
  for (size_t index = 0; index < header.e_phnum; ++index) {
    const size_t offset = header.e_phoff + (index * sizeof segment);
    if (system_call(SYS_pread64, file.number(), &segment, sizeof segment, offset) != sizeof segment) break;
    if (segment.p_type != PT_TLS) continue;
    return segment.p_align > kMostAlignment ? kBudgetBytes + 1 : segment.p_memsz;
  }
  return 0;
}

}  // namespace

bool static_tls_still_fits(const link_map& object) {
  const bool is_program = *object.l_name == '\0';  // whose own TLS the loader did see in time
  if ((wants_static_tls(object) || any_may_be_static) && !is_program) used_bytes += tls_bytes(object.l_name);
  return used_bytes <= kBudgetBytes;
}

}  // namespace gpuwhy::agent::audit
