#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "os/signal_witness.h"

namespace gpuwhy::os {

// Gives the program each signal that it would have got in our place, once. The signals must be blocked.
class SignalRelay {
 public:
  SignalRelay(int pid, const std::vector<std::string>& command) : pid_(pid), witness_(command) {}

  // Takes a signal that came to us.
  void relay(const siginfo_t& signal);
  // Takes the news that the program has stopped or gone on.
  void note_stopped(bool stopped) { stopped_ = stopped; }
  // The shell waits for us to stop after Ctrl-Z. We do once the program has, since it may ignore the key, or
  // first put the terminal back. A stop aimed at the program alone is not followed: nobody would wake us.
  void follow_stop();

 private:
  bool went_to_group(int signal);

  int pid_;
  SignalWitness witness_;
  bool stopped_ = false;
  bool stop_asked_ = false;
};

}  // namespace gpuwhy::os
