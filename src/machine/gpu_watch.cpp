#include "machine/gpu_watch.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

namespace gpuwhy::machine {
namespace {

// In a process group of its own, so that Ctrl-C leaves it to answer, and with no way to write to the
// terminal.
pid_t start_watcher(std::string program, int socket) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 2> arguments{program.data(), nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? pid : 0;
}

bool readable_within(int socket, std::chrono::milliseconds limit) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + limit;
  pollfd request{.fd = socket, .events = POLLIN};
  for (;;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(end - Clock::now()).count();
    const int ready = poll(&request, 1, std::max(static_cast<int>(left), 0));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

}  // namespace

GpuWatch::GpuWatch(const std::string& lib_dir, std::chrono::milliseconds deadline) : deadline_(deadline) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  socket_ = os::Descriptor(ends[0]);
  const os::Descriptor watchers_end(ends[1]);
  watcher_ = start_watcher(lib_dir + "/gpuwhy-nvml-watcher", watchers_end.get());
}

GpuWatch::~GpuWatch() {
  // Once something else has reaped it, its pid may be another process's.
  if (watcher_ == 0 || waitpid(watcher_, nullptr, WNOHANG) != 0) return;
  kill(watcher_, SIGKILL);
  // A process that is stuck in the driver can't even be killed, so this wait has an end too.
  for (int attempt = 0; attempt < 50 && waitpid(watcher_, nullptr, WNOHANG) == 0; ++attempt) usleep(1000);
}

std::optional<WatcherAnswer> GpuWatch::ask() {
  WatcherAnswer answer;
  if (socket_ && send(socket_.get(), "?", 1, MSG_NOSIGNAL) == 1 &&
      readable_within(socket_.get(), deadline_) &&
      recv(socket_.get(), &answer, sizeof answer, MSG_DONTWAIT) == sizeof answer) {
    return answer;
  }
  socket_ = os::Descriptor();  // never wait for it again
  return std::nullopt;
}

std::optional<bool> GpuWatch::saw_work(const std::vector<int>& pids) {
  const std::optional<WatcherAnswer> answer = ask();
  if (answer) latest_ = *answer;
  const auto computed = [&](int pid) { return pid > 0 && std::ranges::count(latest_.computed, pid) > 0; };
  if (std::ranges::any_of(pids, computed)) return true;
  // Inside a container NVML may give the host's pids, so another pid's work may be ours after all.
  if (answer && answer->all_unused) return false;
  return std::nullopt;
}

}  // namespace gpuwhy::machine
