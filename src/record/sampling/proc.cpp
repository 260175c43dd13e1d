#include "record/sampling/proc.h"

#include <fcntl.h>

#include <array>
#include <charconv>
#include <ctime>
#include <filesystem>

#include "os/descriptor.h"

namespace gpuwhy::record {
namespace {

constexpr uint64_t kNsPerSecond = 1'000'000'000;

// The numbers that proc(5) gives the fields of a stat file.
enum Field : uint8_t {
  kState = 3,
  kParent = 4,
  kUserTicks = 14,
  kSystemTicks = 15,
  kThreads = 20,
  kStartTicks = 22,
  kMappedBytes = 23,
  kStackAddress = 28,
};

// os::read_file would take two more system calls, and this is most of what a sample costs.
std::string read_line(const std::string& path) {
  const os::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return {};
  std::array<char, 1024> text{};
  const ssize_t size = read(file.get(), text.data(), text.size());
  return {text.data(), size > 0 ? static_cast<size_t>(size) : 0};
}

std::string thread_path(int pid, int tid, const char* name) {
  return proc_path(pid, "task/" + std::to_string(tid) + "/" + name);
}

}  // namespace

std::optional<TaskStat> parse_stat(std::string_view text) {
  // The name may itself hold spaces and brackets.
  const size_t open = text.find('(');
  const size_t close = text.rfind(") ");
  if (close == std::string_view::npos || open > close) return std::nullopt;
  std::array<uint64_t, kStackAddress + 1> fields{};
  std::string_view rest = text.substr(close + 2);
  for (size_t field = kState; field < fields.size(); ++field) {
    const size_t end = rest.find(' ');
    if (end == std::string_view::npos) return std::nullopt;
    std::from_chars(rest.begin(), rest.end(), fields.at(field));
    rest.remove_prefix(end + 1);
  }
  static const uint64_t tick_ns = kNsPerSecond / static_cast<uint64_t>(sysconf(_SC_CLK_TCK));
  return TaskStat{.name = std::string(text.substr(open + 1, close - open - 1)),
                  .state = text[close + 2],
                  .parent = static_cast<int>(fields[kParent]),
                  .threads = static_cast<int>(fields[kThreads]),
                  .cpu_ns = (fields[kUserTicks] + fields[kSystemTicks]) * tick_ns,
                  .start_ticks = fields[kStartTicks],
                  .mapped_bytes = fields[kMappedBytes],
                  .stack_address = fields[kStackAddress]};
}

std::optional<TaskStat> process_stat(int pid) { return parse_stat(read_line(proc_path(pid, "stat"))); }

std::optional<TaskStat> thread_stat(int pid, int tid) {
  return parse_stat(read_line(thread_path(pid, tid, "stat")));
}

uint64_t preempted_ns(int pid, int tid) {
  const std::string line = read_line(thread_path(pid, tid, "schedstat"));
  const std::string_view second = std::string_view(line).substr(line.find(' ') + 1);
  uint64_t duration_ns = 0;
  std::from_chars(second.begin(), second.end(), duration_ns);
  return duration_ns;
}

std::string proc_path(int pid, std::string_view name) {
  return "/proc/" + std::to_string(pid) + "/" + std::string(name);
}

std::string proc_link(int pid, std::string_view name) {
  std::error_code ignored;
  return std::filesystem::read_symlink(proc_path(pid, name), ignored);
}

uint64_t own_cpu_ns() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (static_cast<uint64_t>(time.tv_sec) * kNsPerSecond) + static_cast<uint64_t>(time.tv_nsec);
}

}  // namespace gpuwhy::record
