// Runs the user's program so that it can't tell we are there: it gets our descriptors, terminal, process
// group, signal mask and dispositions as we got them, and each signal meant for it arrives once.
#pragma once

#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "os/environment.h"
#include "os/signal_relay.h"

namespace gpuwhy::os {

// Exactly one of the two is set.
struct Ending {
  std::optional<int> exit_code;
  std::optional<int> signal;
};

// The file that a shell would run for this name. Empty when there is none.
std::string find_program(const std::string& name, const Environment& environment);

// From its construction on, the signals that would end us are held for the program. Make it before any
// thread. Should we crash while the program runs, we still wait for it, and end as it does.
class Child {
 public:
  Child();

  [[nodiscard]] std::error_code start(const std::vector<std::string>& command,
                                      const Environment& environment);
  // Passes signals on while it waits. Empty if the program still runs after that long.
  std::optional<Ending> wait_for(std::chrono::microseconds timeout);
  [[nodiscard]] int pid() const { return pid_; }

 private:
  sigset_t held_{};
  sigset_t original_mask_{};
  struct sigaction original_sigchld_{};
  std::optional<SignalRelay> relay_;
  int pid_ = 0;
};

// Lets Ctrl-C and its like end us again, once the program has ended.
void allow_interruption();

// Dies of the signal, as the program did, but without a core dump that would replace the program's.
[[noreturn]] void die_of(int signal);

}  // namespace gpuwhy::os
