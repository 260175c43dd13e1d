#include "os/scratch_folder.h"

#include <sys/auxv.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <filesystem>

namespace gpuwhy::os {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kLeastFreeBytes = 32U << 20U;
// Shared mappings are slow or unsafe on these: NFS, Lustre, GPFS, BeeGFS, Ceph, SMB, SMB2, CIFS, FUSE.
constexpr std::array<uint32_t, 9> kRemoteFileSystems{0x6969, 0x0bd00bd0, 0x47504653, 0x19830326, 0x00c36400,
                                                     0x517b, 0xfe534d42, 0xff534d42, 0x65735546};

bool is_local_with_room(const std::string& folder) {
  struct statfs system{};
  return statfs(folder.c_str(), &system) == 0 &&
         std::ranges::count(kRemoteFileSystems, static_cast<uint32_t>(system.f_type)) == 0 &&
         (system.f_blocks == 0 || system.f_bavail * static_cast<uint64_t>(system.f_bsize) >= kLeastFreeBytes);
}

}  // namespace

ScratchFolder::ScratchFolder(const Environment& environment) {
  // /dev/shm comes late: in a container it is small, and PyTorch's data loaders need all of it.
  for (const std::string& parent : {environment.get("TMPDIR").value_or(""), std::string("/tmp"),
                                    std::string("/var/tmp"), std::string("/dev/shm")}) {
    std::error_code error;
    std::string pattern = (fs::absolute(parent, error) / "gpuwhy-XXXXXX").string();
    if (!error && is_local_with_room(parent) && mkdtemp(pattern.data()) != nullptr) {
      path_ = pattern;
      return;
    }
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

std::string library_folder() {
  std::error_code error;
  fs::path program = fs::canonical("/proc/self/exe", error);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the name's address as an integer
  if (error) program = fs::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), error);
  return (program.parent_path().parent_path() / "lib" / "gpuwhy").string();
}

}  // namespace gpuwhy::os
