#pragma once

#include <csignal>
#include <initializer_list>

namespace gpuwhy::os {

inline sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

// Whether the signal, which must be blocked, was pending or came in time. It is used up.
inline bool take_signal(int signal, const timespec& patience) {
  const sigset_t only = signal_set({signal});
  return sigtimedwait(&only, nullptr, &patience) == signal;
}

}  // namespace gpuwhy::os
