// A read-only view of the machine's files, which tests replace. Nothing here blocks on a FIFO or a device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gpuwhy::os {

enum class FileKind : uint8_t { kAbsent, kDanglingLink, kRegular, kOther };

struct FileStatus {
  FileKind kind = FileKind::kAbsent;  // of what a link leads to
  uint64_t bytes = 0;
};

class FileSystem {
 public:
  virtual ~FileSystem() = default;

  [[nodiscard]] virtual FileStatus status(const std::string& path) const = 0;
  // Part of a regular file: less than was asked for at its end, and nothing if it can't be read.
  [[nodiscard]] virtual std::optional<std::string> read(const std::string& path, uint64_t offset,
                                                        size_t max_bytes) const = 0;
  [[nodiscard]] virtual bool may_write(const std::string& path) const = 0;
  // The names in a folder, sorted.
  [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder) const = 0;
  // The path with its links followed, as far as they lead.
  [[nodiscard]] virtual std::string resolve(const std::string& path) const = 0;

  [[nodiscard]] bool exists(const std::string& path) const {
    const FileKind kind = status(path).kind;
    return kind == FileKind::kRegular || kind == FileKind::kOther;
  }
  // The start of a small file, such as those in /proc and /sys. Empty if it can't be read.
  [[nodiscard]] std::string text(const std::string& path) const { return read(path, 0, 4096).value_or(""); }
};

const FileSystem& real_file_system();

}  // namespace gpuwhy::os
