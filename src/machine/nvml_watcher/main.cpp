// The child of GpuWatch. Its standard input is a socket to gpuwhy, and it ends when that closes.
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "machine/nvml_watcher/sampler.h"

int main() {
  constexpr int kSamplePeriodMs = 100;
  // A driver that crashes must leave no core file in the user's folder.
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);

  gpuwhy::machine::NvmlSampler sampler;
  for (;;) {
    pollfd question{.fd = STDIN_FILENO, .events = POLLIN};
    const bool asked = poll(&question, 1, kSamplePeriodMs) > 0;
    if (char byte = 0; asked && read(STDIN_FILENO, &byte, 1) != 1) return 0;
    sampler.sample();
    if (asked && send(STDIN_FILENO, &sampler.answer(), sizeof sampler.answer(), MSG_NOSIGNAL) < 0) return 0;
  }
}
