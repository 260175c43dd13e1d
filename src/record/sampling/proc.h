// What /proc says about a process or a thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gpuwhy::record {

struct TaskStat {
  std::string name;
  char state = 0;
  int parent = 0;
  int threads = 0;
  uint64_t cpu_ns = 0;       // in steps of a clock tick
  uint64_t start_ticks = 0;  // with the pid, this names a process for good
  uint64_t mapped_bytes = 0;
  uint64_t stack_address = 0;  // an exec moves it

  [[nodiscard]] bool running() const { return state == 'R'; }
  // A main thread that has left before the others is a zombie too.
  [[nodiscard]] bool ended() const { return (state == 'Z' || state == 'X') && threads <= 1; }
};

std::optional<TaskStat> parse_stat(std::string_view text);
// The state is the main thread's, and the CPU time that of all threads.
std::optional<TaskStat> process_stat(int pid);
std::optional<TaskStat> thread_stat(int pid, int tid);

// How long the thread has been ready to run without a core, in all. Zero where the kernel does not count it.
uint64_t preempted_ns(int pid, int tid);

std::string proc_path(int pid, std::string_view name);
// Where "exe" or "cwd" leads. Empty when it can't be read.
std::string proc_link(int pid, std::string_view name);

// The CPU time of the calling thread.
uint64_t own_cpu_ns();

}  // namespace gpuwhy::record
