#include "agent/audit/static_tls.h"

#include "agent/audit/bare.h"
#include "agent/audit/dynamic_section.h"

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

// libc's variables are counted with libc, and those of libstdc++'s call_once take 32 bytes.
bool is_runtime_variable(const char* name) {
  return starts_with(name, "errno") || starts_with(name, "__h_errno") || starts_with(name, "__resp") ||
         starts_with(name, "__libc_") || starts_with(name, "_ZSt");
}

// Read from relocations, since not every linker sets DF_STATIC_TLS.
bool wants_static_tls(const link_map& object) {
  bool wants = false;
  for (const Elf64_Rela& relocation : symbol_relocations(object)) {
    if (ELF64_R_TYPE(relocation.r_info) != kStaticTlsRelocation) continue;
    const Elf64_Sym& symbol = symbol_of(object, relocation);
    if (ELF64_R_SYM(relocation.r_info) == 0 || symbol.st_shndx != SHN_UNDEF) {
      wants = true;
    } else if (!is_runtime_variable(symbol_name(object, symbol))) {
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
