#include "os/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <tuple>

namespace gpuwhy::os {
namespace {

constexpr std::array kPassedOn{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,
                               SIGUSR2, SIGALRM, SIGABRT, SIGWINCH};

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings)
    pointers.push_back(const_cast<char*>(text.c_str()));  // NOLINT(*-const-cast): exec's old signature
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string find_program(const std::string& name, const Environment& environment) {
  if (name.find('/') != std::string::npos) return name;
  const std::string folders = environment.get("PATH").value_or("/bin:/usr/bin") + ":";
  for (size_t start = 0, end = 0; (end = folders.find(':', start)) != std::string::npos; start = end + 1) {
    const std::string path = (end == start ? "." : folders.substr(start, end - start)) + "/" + name;
    struct stat status{};
    if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0)
      return path;
  }
  return {};
}

Child::Child() {
  sigemptyset(&held_);
  for (const int signal : kPassedOn) sigaddset(&held_, signal);
  sigaddset(&held_, SIGCHLD);
  sigset_t blocked = held_;
  // A closed pipe or a file size limit must fail our write, not end us before we pass the status on.
  sigaddset(&blocked, SIGPIPE);
  sigaddset(&blocked, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &blocked, &original_mask_);
  // Were SIGCHLD ignored, the kernel would discard the program's exit status.
  struct sigaction by_default{};
  by_default.sa_handler = SIG_DFL;
  sigaction(SIGCHLD, &by_default, &original_sigchld_);
}

std::error_code Child::start(const std::vector<std::string>& command, const Environment& environment) {
  const std::vector<char*> arguments = pointers_to(command);
  const std::vector<char*> variables = pointers_to(environment.entries());
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {errno, std::generic_category()};
  const Descriptor failure_in(ends[0]);
  Descriptor failure_out(ends[1]);
  pid_ = fork();
  if (pid_ < 0) return {errno, std::generic_category()};
  if (pid_ == 0) {
    sigaction(SIGCHLD, &original_sigchld_, nullptr);
    pthread_sigmask(SIG_SETMASK, &original_mask_, nullptr);
    execvpe(arguments[0], arguments.data(), variables.data());
    const int error = errno;
    std::ignore = write(failure_out.get(), &error, sizeof(error));
    _exit(127);
  }
  failure_out = Descriptor();
  int error = 0;
  if (read(failure_in.get(), &error, sizeof(error)) == sizeof(error)) {
    waitpid(pid_, nullptr, 0);
    return {error, std::generic_category()};
  }
  witness_.emplace();
  return {};
}

std::optional<Ending> Child::wait_for(std::chrono::microseconds timeout) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(timeout);
  const timespec limit{.tv_sec = seconds.count(),
                       .tv_nsec = std::chrono::nanoseconds(timeout - seconds).count()};
  if (const int signal = sigtimedwait(&held_, nullptr, &limit); signal > 0 && signal != SIGCHLD)
    pass_on(signal);
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) != pid_) return std::nullopt;
  witness_.reset();
  if (WIFSIGNALED(status)) return Ending{.signal = WTERMSIG(status)};
  return Ending{.exit_code = WEXITSTATUS(status)};
}

void Child::pass_on(int signal) {
  const bool sent_to_group = witness_ && witness_->also_got(signal);
  if (!sent_to_group || getpgid(pid_) != getpgrp()) kill(pid_, signal);
}

void die_of(int signal) {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_DUMPABLE, 0);
  std::ignore = std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::ignore = raise(signal);
  // A container's first process is immune to its own signals.
  _exit(128 + signal);
}

}  // namespace gpuwhy::os
