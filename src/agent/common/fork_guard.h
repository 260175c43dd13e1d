// A fork copies every lock as it stands, and glibc does not reset the loader's. A child that is forked while
// we walk the loaded libraries would hang in its next dlopen. So a fork waits for whoever holds a ForkGuard.
#pragma once

namespace gpuwhy::agent {

class ForkGuard {
 public:
  // Waits for a fork that is under way. Both waits have a deadline, so that neither can deadlock.
  ForkGuard();
  ForkGuard(const ForkGuard&) = delete;
  ForkGuard& operator=(const ForkGuard&) = delete;
  ~ForkGuard();
};

}  // namespace gpuwhy::agent
