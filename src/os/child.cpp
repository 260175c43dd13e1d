#include "os/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <tuple>

#include "os/signal_set.h"

namespace gpuwhy::os {
namespace {

constexpr std::array kCrashes{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

std::atomic<Child*> running_child = nullptr;
std::atomic<int> parent_of_child = 0;

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings)
    pointers.push_back(const_cast<char*>(text.c_str()));  // NOLINT(*-const-cast): exec's old signature
  pointers.push_back(nullptr);
  return pointers;
}

// Else a file of ours would take the number, and our messages with it. The program still finds them closed.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDONLY | O_CLOEXEC);
  }
}

// Were we to die first, the shell or the scheduler would take the job for failed, and end it.
void outlive_program(int signal, siginfo_t* cause, void* /*context*/) {
  Child* child = running_child;
  // A fork of ours has this handler too.
  if (child == nullptr || getpid() != parent_of_child) die_of(signal);
  if (cause->si_code <= 0 && cause->si_pid != getpid()) {
    kill(child->pid(), signal);
    return;
  }
  std::optional<Ending> ending;
  while (!ending) ending = child->wait_for(std::chrono::seconds(1));
  constexpr std::string_view kApology = "gpuwhy: no report could be made, since gpuwhy itself crashed\n";
  std::ignore = write(STDERR_FILENO, kApology.data(), kApology.size());
  if (ending->signal) die_of(*ending->signal);
  _exit(ending->exit_code.value_or(0));
}

void catch_crashes() {
  struct sigaction action{};
  action.sa_sigaction = outlive_program;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : kCrashes) sigaction(signal, &action, nullptr);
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
  reserve_closed_streams();
  sigfillset(&held_);
  // A fault can't wait, and a terminal stops the whole of a background job that touches it.
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTTIN, SIGTTOU}) sigdelset(&held_, signal);
  pthread_sigmask(SIG_BLOCK, &held_, &original_mask_);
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
  relay_.emplace(pid_, command);
  int error = 0;
  if (read(failure_in.get(), &error, sizeof(error)) == sizeof(error)) {
    waitpid(pid_, nullptr, 0);
    relay_.reset();
    return {error, std::generic_category()};
  }
  running_child = this;
  parent_of_child = getpid();
  catch_crashes();
  return {};
}

std::optional<Ending> Child::wait_for(std::chrono::microseconds timeout) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(timeout);
  const timespec limit{.tv_sec = seconds.count(),
                       .tv_nsec = std::chrono::nanoseconds(timeout - seconds).count()};
  siginfo_t signal{};
  if (sigtimedwait(&held_, &signal, &limit) > 0 && signal.si_signo != SIGCHLD) relay_->relay(signal);
  int status = 0;
  while (waitpid(pid_, &status, WNOHANG | WUNTRACED | WCONTINUED) == pid_) {
    if (WIFSTOPPED(status) || WIFCONTINUED(status)) {
      relay_->note_stopped(WIFSTOPPED(status));
      continue;
    }
    running_child = nullptr;
    relay_.reset();
    return WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)}
                               : Ending{.exit_code = WEXITSTATUS(status)};
  }
  relay_->follow_stop();
  return std::nullopt;
}

void allow_interruption() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    // One that is still pending was the program's.
    take_signal(signal, {});
    const sigset_t only = signal_set({signal});
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  }
}

void die_of(int signal) {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_DUMPABLE, 0);
  std::ignore = std::signal(signal, SIG_DFL);
  const sigset_t only = signal_set({signal});
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::ignore = raise(signal);
  // A container's first process is immune to its own signals.
  _exit(128 + signal);
}

}  // namespace gpuwhy::os
