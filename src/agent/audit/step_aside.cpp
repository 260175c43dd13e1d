#include "agent/audit/step_aside.h"

#include <elf.h>
#include <sys/stat.h>

#include "agent/audit/bare.h"
#include "wire/loader_log.h"

namespace gpuwhy::agent::audit {
namespace {

constexpr const char* kAssignment = "LD_AUDIT=";
constexpr const char* kOwnProgram = "/proc/self/exe";

constinit Text item;
constinit Text other_auditors;
constinit struct stat named_status{};
constinit struct stat own_status{};

// The kernel puts these after the environment.
Elf64_Addr auxiliary_value(char** environment, Elf64_Xword type) {
  while (*environment != nullptr) ++environment;
  for (const auto* entry = reinterpret_cast<const Elf64_auxv_t*>(environment + 1); entry->a_type != AT_NULL;
       ++entry) {
    if (entry->a_type == type) return entry->a_un.a_val;
  }
  return 0;
}

// By the name that it was started under, which is what ps shows.
void execute_again(char** arguments, char** environment) {
  const auto* named = reinterpret_cast<const char*>(auxiliary_value(environment, AT_EXECFN));
  const bool has_proc = system_call(SYS_newfstatat, AT_FDCWD, kOwnProgram, &own_status, 0) == 0;
  if (has_proc && system_call(SYS_newfstatat, AT_FDCWD, named, &named_status, 0) != 0) {
    system_call(SYS_execve, kOwnProgram, arguments, environment);
  } else if (!has_proc ||
             (named_status.st_dev == own_status.st_dev && named_status.st_ino == own_status.st_ino)) {
    system_call(SYS_execve, named, arguments, environment);
  } else {
    // A script. The kernel put its interpreter ahead of its name, and will do so again.
    char** from_script = arguments + 1;
    while (*from_script != nullptr && !equal(*from_script, named)) ++from_script;
    if (*from_script != nullptr) system_call(SYS_execve, named, from_script, environment);
    system_call(SYS_execve, kOwnProgram, arguments, environment);
  }
}

// Fills other_auditors with the assignment less our module. False if that was not in it.
bool remove_our_module(const char* assignment) {
  const size_t empty_size = other_auditors.clear().add(kAssignment).size();
  bool removed = false;
  for (const char* next = assignment + empty_size; *next != '\0';) {
    for (item.clear(); *next != '\0' && *next != ':';) item.add(*next++);
    if (*next == ':') ++next;
    if (starts_with(base_name(item.c_str()), wire::kAuditModuleName)) {
      removed = true;
    } else {
      other_auditors.add(other_auditors.size() > empty_size ? ":" : "").add(item.c_str());
    }
  }
  return removed;
}

}  // namespace

void restart_without_audit(char** arguments, char** environment) {
  // Under `ld.so PROGRAM`, the loader has consumed arguments that we could not give back.
  if (auxiliary_value(environment, AT_BASE) == 0) return;
  for (char** entry = environment; *entry != nullptr; ++entry) {
    if (!starts_with(*entry, kAssignment) || !remove_our_module(*entry)) continue;
    char* const original = *entry;
    *entry = const_cast<char*>(other_auditors.c_str());
    execute_again(arguments, environment);
    *entry = original;
  }
}

}  // namespace gpuwhy::agent::audit
