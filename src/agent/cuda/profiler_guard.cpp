#include "agent/cuda/profiler_guard.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "agent/cuda/loaded_objects.h"

// NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as integers
namespace gpuwhy::agent::cuda {
namespace {

// Any of these can be a profiler's first call. Each takes at most six integers or pointers.
constexpr std::array kEntryPoints{
    "cuptiSubscribe",      "cuptiSubscribe_v2",          "cuptiActivityRegisterCallbacks",
    "cuptiActivityEnable", "cuptiActivityEnableContext", "cuptiActivityRegisterTimestampCallback",
    "cuptiFinalize",       "cuptiProfilerInitialize",
};

using EntryPoint = int (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

std::array<EntryPoint, kEntryPoints.size()> originals{};
void (*before_each_call)() = nullptr;

template <size_t Index>
int detour(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
  before_each_call();
  return originals[Index](a, b, c, d, e, f);
}

constexpr auto kDetours = []<size_t... Index>(std::index_sequence<Index...>) {
  return std::array<EntryPoint, sizeof...(Index)>{detour<Index>...};
}(std::make_index_sequence<kEntryPoints.size()>());

// Through /proc, a read-only page is written without changing its protection under the loader's feet.
bool overwrite(const uintptr_t* place, uintptr_t value) {
  const auto address = reinterpret_cast<uintptr_t>(place);
  if (const int memory = open("/proc/self/mem", O_WRONLY | O_CLOEXEC); memory >= 0) {
    const bool written = pwrite(memory, &value, sizeof(value), static_cast<off_t>(address)) == sizeof(value);
    close(memory);
    if (written) return true;
  }
  const auto page_bytes = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
  if (mprotect(reinterpret_cast<void*>(address - (address % page_bytes)), page_bytes,
               PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return false;
  *reinterpret_cast<uintptr_t*>(address) = value;
  return true;
}

class DynamicSection {
 public:
  explicit DynamicSection(const dl_phdr_info& object) {
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
      if (segment.p_type == PT_DYNAMIC)
        entries_ = reinterpret_cast<const ElfW(Dyn)*>(object.dlpi_addr + segment.p_vaddr);
    }
    base_ = object.dlpi_addr;
  }

  [[nodiscard]] bool needs_cupti() const {
    for (const ElfW(Dyn)* entry = entries_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_NEEDED && is_library(address<char>(DT_STRTAB) + entry->d_un.d_val, "libcupti"))
        return true;
    }
    return false;
  }

  // Those that name a symbol. The relative ones, which come first, can number hundreds of thousands.
  [[nodiscard]] std::array<std::span<const ElfW(Rela)>, 2> relocations() const {
    return {std::span(address<ElfW(Rela)>(DT_JMPREL), value(DT_PLTRELSZ) / sizeof(ElfW(Rela))),
            std::span(address<ElfW(Rela)>(DT_RELA), value(DT_RELASZ) / sizeof(ElfW(Rela)))
                .subspan(value(DT_RELACOUNT))};
  }

 private:
  [[nodiscard]] uintptr_t value(ElfW(Sxword) tag) const {
    for (const ElfW(Dyn)* entry = entries_; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
  }

  // The loader makes these absolute, except in a dynamic section that is read-only.
  template <typename T>
  [[nodiscard]] const T* address(ElfW(Sxword) tag) const {
    const uintptr_t found = value(tag);
    return reinterpret_cast<const T*>(found < base_ ? found + base_ : found);
  }

  const ElfW(Dyn) * entries_ = nullptr;
  uintptr_t base_ = 0;
};

int rebind(dl_phdr_info* object, size_t /*size*/, void* /*data*/) {
  const DynamicSection dynamic(*object);
  if (!dynamic.needs_cupti()) return 0;
  for (const auto& table : dynamic.relocations()) {
    for (const ElfW(Rela) & relocation : table) {
      const auto type = ELF64_R_TYPE(relocation.r_info);
      if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) continue;
      const auto* slot = reinterpret_cast<const uintptr_t*>(object->dlpi_addr + relocation.r_offset);
      for (size_t index = 0; index < originals.size(); ++index) {
        if (originals[index] == nullptr || *slot != reinterpret_cast<uintptr_t>(originals[index])) continue;
        if (!overwrite(slot, reinterpret_cast<uintptr_t>(kDetours[index]))) return 1;
      }
    }
  }
  return 0;
}

}  // namespace

bool guard_cupti(void* library, void (*step_aside)()) {
  before_each_call = step_aside;
  for (size_t index = 0; index < kEntryPoints.size(); ++index) {
    void* original = dlsym(library, kEntryPoints[index]);
    if (original == nullptr) continue;
    Dl_info object{};
    void* entry = nullptr;
    if (dladdr1(original, &object, &entry, RTLD_DL_SYMENT) == 0 || entry == nullptr) return false;
    originals[index] = reinterpret_cast<EntryPoint>(original);
    const uintptr_t* offset = &static_cast<const ElfW(Sym)*>(entry)->st_value;
    const uintptr_t distance =
        reinterpret_cast<uintptr_t>(kDetours[index]) - reinterpret_cast<uintptr_t>(original);
    if (!overwrite(offset, *offset + distance)) return false;
  }
  return dl_iterate_phdr(rebind, nullptr) == 0;
}

bool program_links_cupti() {
  // The executable is the first object.
  return dl_iterate_phdr([](dl_phdr_info* object, size_t,
                            void*) { return DynamicSection(*object).needs_cupti() ? 1 : -1; },
                         nullptr) == 1;
}

}  // namespace gpuwhy::agent::cuda
// NOLINTEND(performance-no-int-to-ptr)
