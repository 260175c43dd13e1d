#include "os/signal_relay.h"

#include <tuple>
#include <utility>

#include "os/signal_set.h"

namespace gpuwhy::os {
namespace {

// A failed write, or a limit on CPU time, of our own.
bool is_about_us(const siginfo_t& signal) {
  return signal.si_code == SI_KERNEL ? signal.si_signo == SIGXCPU : signal.si_pid == getpid();
}

bool is_pending(int signal) {
  sigset_t pending;
  return sigpending(&pending) == 0 && sigismember(&pending, signal) == 1;
}

}  // namespace

void SignalRelay::relay(const siginfo_t& signal) {
  if (is_about_us(signal)) return;
  const int number = signal.si_signo;
  const bool to_group = went_to_group(number);
  if (number == SIGTSTP && is_pending(SIGCONT)) return;
  if (number == SIGTSTP || number == SIGCONT) stop_asked_ = number == SIGTSTP;
  if (!to_group) {
    // Servers tell their parent that they are ready in this way.
    const int target = signal.si_pid == pid_ ? getppid() : pid_;
    if (target > 0) kill(target, number);
  } else if (getpgrp() == getpid() && getpgid(pid_) == pid_) {
    // It made a group of its own, as `timeout` does. In our place it would already have led ours.
    kill(-pid_, number);
  }
}

bool SignalRelay::went_to_group(int signal) {
  if (!witness_.also_got(signal)) return false;
  // Two in quick succession may be one to the witness, and the second would then seem to be for us alone.
  while (take_signal(signal, {})) witness_.also_got(signal);
  return true;
}

void SignalRelay::follow_stop() {
  if (!stopped_ || !std::exchange(stop_asked_, false) || is_pending(SIGCONT)) return;
  const sigset_t stop = signal_set({SIGTSTP});
  std::ignore = raise(SIGTSTP);
  pthread_sigmask(SIG_UNBLOCK, &stop, nullptr);
  pthread_sigmask(SIG_BLOCK, &stop, nullptr);
}

}  // namespace gpuwhy::os
