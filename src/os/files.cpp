#include "os/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <filesystem>

#include "os/descriptor.h"

namespace gpuwhy::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

FileText read_all(int descriptor, size_t max_bytes) {
  FileText file;
  std::array<char, 16384> block;  // NOLINT(*-member-init): read() fills it
  for (;;) {
    const ssize_t got = read(descriptor, block.data(), block.size());
    if (got == 0) return file;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return {.error = last_error()};
    file.text.append(block.data(), static_cast<size_t>(got));
    if (file.text.size() > max_bytes) return {.error = std::make_error_code(std::errc::file_too_large)};
  }
}

std::error_code write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return last_error();
    text.remove_prefix(static_cast<size_t>(written));
  }
  return {};
}

// Renaming over /dev/stderr would replace the log file that it leads to.
bool is_stream(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return false;
  return !S_ISREG(status.st_mode) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/");
}

std::string through_links(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  return error ? path : real.string();
}

// In the target's folder, so that the rename is atomic.
std::string draft_path(const std::string& target) {
  return std::filesystem::path(target).replace_filename(".gpuwhy-" + std::to_string(getpid()) + ".tmp");
}

Descriptor create(const std::string& path) {
  unlink(path.c_str());
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
}

}  // namespace

FileText read_file(const std::string& path, size_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return {.error = last_error()};
  if (S_ISDIR(status.st_mode)) return {.error = std::make_error_code(std::errc::is_a_directory)};
  if (!S_ISREG(status.st_mode)) return {.error = std::make_error_code(std::errc::invalid_argument)};
  if (static_cast<size_t>(status.st_size) > max_bytes)
    return {.error = std::make_error_code(std::errc::file_too_large)};
  return read_all(file.get(), max_bytes);
}

FileText read_input(const std::string& path, size_t max_bytes) {
  if (path == "-") return read_all(STDIN_FILENO, max_bytes);
  if (!is_stream(path)) return read_file(path, max_bytes);
  const Descriptor stream(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  return stream ? read_all(stream.get(), max_bytes) : FileText{.error = last_error()};
}

std::error_code replace_file(const std::string& path, std::string_view text) {
  if (is_stream(path)) {
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
    return stream ? write_all(stream.get(), text) : last_error();
  }
  const std::string target = through_links(path);
  const std::string draft = draft_path(target);
  const Descriptor file = create(draft);
  if (!file) return last_error();
  if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file.get(), old.st_mode & 0777U);
  std::error_code error = write_all(file.get(), text);
  // Network file systems report a full disk only when a descriptor is closed.
  if (!error && close(dup(file.get())) != 0) error = last_error();
  if (!error && rename(draft.c_str(), target.c_str()) != 0) error = last_error();
  if (error) unlink(draft.c_str());
  return error;
}

std::error_code check_replaceable(const std::string& path) {
  if (path.empty()) return std::make_error_code(std::errc::no_such_file_or_directory);
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return std::make_error_code(std::errc::is_a_directory);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) return last_error();
  if (is_stream(path)) return {};
  const std::string draft = draft_path(through_links(path));
  if (!create(draft)) return last_error();
  unlink(draft.c_str());
  return {};
}

}  // namespace gpuwhy::os
