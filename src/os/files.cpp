#include "os/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <filesystem>

#include "os/descriptor.h"

namespace gpuwhy::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

// A stream is shared, and another program may have left it non-blocking.
bool may_retry(int descriptor, short event) {
  pollfd ready{.fd = descriptor, .events = event};
  return errno == EINTR || (errno == EAGAIN && poll(&ready, 1, -1) == 1);
}

FileText read_all(int descriptor, size_t max_bytes) {
  FileText file;
  std::array<char, 16384> block;  // NOLINT(*-member-init): read() fills it
  for (;;) {
    const ssize_t got = read(descriptor, block.data(), block.size());
    if (got == 0) return file;
    if (got < 0 && may_retry(descriptor, POLLIN)) continue;
    if (got < 0) return {.error = last_error()};
    file.text.append(block.data(), static_cast<size_t>(got));
    if (file.text.size() > max_bytes) return {.error = std::make_error_code(std::errc::file_too_large)};
  }
}

// The descriptor that a name such as /dev/stderr stands for, or -1. Opening the name anew would fail for a
// socket or another user's pipe, and in a log file would write at an offset of its own.
int named_descriptor(std::string_view path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  int number = -1;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (path.starts_with(folder) &&
        std::from_chars(path.begin() + folder.size(), path.end(), number).ptr == path.end())
      return number;
  }
  return -1;
}

// Renaming over /dev/stdin or /proc/1/fd/1 would replace the log file that it leads to.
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

std::error_code write_in_place(const std::string& path, int mode, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | mode));
  return file ? write_all(file.get(), text) : last_error();
}

std::error_code write_and_rename(const std::string& target, std::string_view text) {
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

std::error_code write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && may_retry(descriptor, POLLOUT)) continue;
    if (written < 0) return last_error();
    text.remove_prefix(static_cast<size_t>(written));
  }
  return {};
}

std::error_code replace_file(const std::string& path, std::string_view text) {
  if (const int descriptor = named_descriptor(path); descriptor >= 0) return write_all(descriptor, text);
  if (is_stream(path)) return write_in_place(path, O_APPEND, text);
  const std::string target = through_links(path);
  const std::error_code error = write_and_rename(target, text);
  // A file that is mounted into a container, or lies in another user's folder, can only be overwritten.
  const bool fixed = error == std::errc::device_or_resource_busy || error == std::errc::permission_denied ||
                     error == std::errc::operation_not_permitted || error == std::errc::read_only_file_system;
  return fixed && access(target.c_str(), W_OK) == 0 ? write_in_place(target, O_TRUNC, text) : error;
}

std::error_code check_replaceable(const std::string& path) {
  if (path.empty()) return std::make_error_code(std::errc::no_such_file_or_directory);
  if (const int descriptor = named_descriptor(path); descriptor >= 0) {
    const int flags = fcntl(descriptor, F_GETFL);
    const bool writable = flags >= 0 && (static_cast<unsigned>(flags) & O_ACCMODE) != O_RDONLY;
    return writable ? std::error_code() : std::make_error_code(std::errc::bad_file_descriptor);
  }
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return std::make_error_code(std::errc::is_a_directory);
  if (access(path.c_str(), W_OK) == 0) return {};
  if (errno != ENOENT) return last_error();
  const std::string draft = draft_path(through_links(path));
  if (!create(draft)) return last_error();
  unlink(draft.c_str());
  return {};
}

}  // namespace gpuwhy::os
