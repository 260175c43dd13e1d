#pragma once

#include <string>
#include <vector>

#include "os/descriptor.h"

namespace gpuwhy::os {

// Tells a signal sent to us alone, which the program must be given, from one sent to the whole process group
// or job, which it already has. Nothing in the signal says which, and a second Ctrl-C cuts a program's
// clean-up short. So an idle process sits in the group, and is asked whether it got the signal too.
class SignalWitness {
 public:
  // `command` is the program's, with which our own arguments end.
  explicit SignalWitness(const std::vector<std::string>& command);
  SignalWitness(const SignalWitness&) = delete;
  SignalWitness& operator=(const SignalWitness&) = delete;
  ~SignalWitness();

  bool also_got(int signal);

 private:
  Descriptor socket_;
  int pid_ = -1;
};

}  // namespace gpuwhy::os
