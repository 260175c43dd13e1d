#include "os/file_system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "os/descriptor.h"

namespace gpuwhy::os {
namespace {

namespace fs = std::filesystem;

class RealFileSystem final : public FileSystem {
 public:
  [[nodiscard]] FileStatus status(const std::string& path) const override {
    struct stat found{};
    if (stat(path.c_str(), &found) != 0) {
      return {lstat(path.c_str(), &found) == 0 ? FileKind::kDanglingLink : FileKind::kAbsent};
    }
    if (!S_ISREG(found.st_mode)) return {FileKind::kOther};
    return {FileKind::kRegular, static_cast<uint64_t>(found.st_size)};
  }

  [[nodiscard]] std::optional<std::string> read(const std::string& path, uint64_t offset,
                                                size_t max_bytes) const override {
    // Merely opening a FIFO or a device has effects.
    if (status(path).kind != FileKind::kRegular) return std::nullopt;
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
    if (!file) return std::nullopt;
    std::string bytes(max_bytes, '\0');
    size_t filled = 0;
    while (filled < max_bytes) {
      const ssize_t got =
          pread(file.get(), &bytes[filled], max_bytes - filled, static_cast<off_t>(offset + filled));
      if (got == 0) break;
      if (got < 0 && errno != EINTR) return std::nullopt;
      if (got > 0) filled += static_cast<size_t>(got);
    }
    bytes.resize(filled);
    return bytes;
  }

  [[nodiscard]] bool may_write(const std::string& path) const override {
    return access(path.c_str(), W_OK) == 0;
  }

  [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
      names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return names;
  }

  [[nodiscard]] std::string resolve(const std::string& path) const override {
    constexpr int kMostLinks = 40;  // the kernel's own limit
    std::error_code error;
    if (const fs::path real = fs::canonical(path, error); !error) return real.string();
    fs::path reached = path;
    for (int link = 0; link < kMostLinks; ++link) {
      const fs::path next = fs::read_symlink(reached, error);
      if (error) break;
      reached = reached.parent_path() / next;
    }
    return reached.lexically_normal().string();
  }
};

}  // namespace

const FileSystem& real_file_system() {
  static const RealFileSystem kFiles;
  return kFiles;
}

}  // namespace gpuwhy::os
