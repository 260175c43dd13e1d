#include "record/loader_audit.h"

#include <gnu/libc-version.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "model/text.h"
#include "os/elf_file.h"
#include "wire/loader_log.h"

namespace gpuwhy::record {
namespace {

// The loader drops a longer entry of LD_AUDIT.
constexpr size_t kLongestEntry = 254;

// These pass their environment to a program that sees other files, or is another user's. Its loader would
// not find the module, and would say so in the program's output.
constexpr std::array<std::string_view, 11> kConfiningLaunchers{
    "apptainer", "bwrap",   "ch-run",  "chroot",      "enroot", "nsenter",
    "proot",     "runuser", "setpriv", "singularity", "shifter"};

// A 32-bit child can't load a 64-bit module either, so where one could run, each loader picks its own.
// $LIB would not do: "lib" holds 32-bit libraries on some distributions, and 64-bit ones on others.
std::string module_entry(const os::FileSystem& files, const std::string& lib_dir) {
  const bool by_platform = files.exists("/lib/ld-linux.so.2") && files.exists(lib_dir + "/audit/i686");
  return lib_dir + (by_platform ? "/audit/$PLATFORM/" : "/") + wire::kAuditModuleName;
}

bool module_is_whole(const os::FileSystem& files, const std::string& lib_dir) {
  const std::string path = lib_dir + "/" + wire::kAuditModuleName;
  const auto module = os::read_elf(files, path);
  return module && module->shared && module->needed_bytes <= files.status(path).bytes;
}

std::optional<std::string> obstacle(const std::string& lib_dir, const std::string& program_path) {
  const os::FileSystem& files = os::real_file_system();
  if (const std::string version = gnu_get_libc_version(); !glibc_audits_safely(version)) {
    return text::format("watching the loader is safe only from glibc 2.35, and this machine has {}", version);
  }
  if (!module_is_whole(files, lib_dir)) {
    return text::format("{}/{} is missing or damaged", lib_dir, wire::kAuditModuleName);
  }
  if (!lib_dir.starts_with('/') || lib_dir.find_first_of(":$") != std::string::npos ||
      module_entry(files, lib_dir).size() > kLongestEntry) {
    return text::format(
        "the loader can't be given gpuwhy's folder, {}: move it to a short path without : or $", lib_dir);
  }
  if (const auto program = os::read_elf(files, program_path); program && !program->native) {
    return "the program is 32-bit, or for another processor";
  }
  if (const auto name = text::base_name(program_path); std::ranges::count(kConfiningLaunchers, name) > 0) {
    return text::format("{} may hide gpuwhy's files from the program: run gpuwhy inside it instead", name);
  }
  if (rlimit limit{};
      getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < wire::kLoaderLogLeastFileLimit) {
    return "ulimit -f leaves no room for the log";
  }
  return std::nullopt;
}

}  // namespace

bool glibc_audits_safely(const std::string& version) { return strverscmp(version.c_str(), "2.35") >= 0; }

Unseen loads_unseen(std::string why) { return {"GPU libraries that failed to load", std::move(why)}; }

std::optional<Unseen> enable_loader_audit(os::Environment& environment, const std::string& lib_dir,
                                          const std::string& program_path) {
  if (auto why = obstacle(lib_dir, program_path)) return loads_unseen(std::move(*why));
  const std::string existing = environment.get("LD_AUDIT").value_or("");
  std::vector<std::string> auditors;
  for (const std::string_view entry : text::split(existing, ':')) {
    // An outer gpuwhy's module would log everything a second time.
    if (!entry.empty() && text::base_name(entry) != wire::kAuditModuleName) auditors.emplace_back(entry);
  }
  auditors.push_back(module_entry(os::real_file_system(), lib_dir));
  environment.set("LD_AUDIT", text::join(auditors, ":"));
  return std::nullopt;
}

}  // namespace gpuwhy::record
