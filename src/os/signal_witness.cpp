#include "os/signal_witness.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

namespace gpuwhy::os {
namespace {

// Schedulers signal a job's processes one by one.
constexpr timespec kSpread{.tv_sec = 0, .tv_nsec = 20'000'000};
constexpr int kAnswerDeadlineMs = 1000;

// The signals in question are blocked, as they were in the parent, so they stay pending until asked about.
[[noreturn]] void answer_questions(int socket) {
  // Under our own name, `pkill gpuwhy` would look like a signal to the group.
  prctl(PR_SET_NAME, "signal-witness");
  int signal = 0;
  while (recv(socket, &signal, sizeof(signal), 0) == sizeof(signal)) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    const bool got = sigtimedwait(&only, nullptr, &kSpread) == signal;
    send(socket, &got, sizeof(got), MSG_NOSIGNAL);
  }
  _exit(0);
}

}  // namespace

SignalWitness::SignalWitness() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  pid_ = fork();
  if (pid_ != 0) return;
  socket_ = Descriptor();
  answer_questions(theirs.get());
}

SignalWitness::~SignalWitness() {
  if (pid_ <= 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool SignalWitness::also_got(int signal) {
  bool got = false;
  pollfd answer{.fd = socket_.get(), .events = POLLIN};
  if (pid_ > 0 && send(socket_.get(), &signal, sizeof(signal), MSG_NOSIGNAL) == sizeof(signal) &&
      poll(&answer, 1, kAnswerDeadlineMs) == 1 && recv(socket_.get(), &got, sizeof(got), 0) == sizeof(got)) {
    return got;
  }
  // A late answer would be taken for the next question's.
  socket_ = Descriptor();
  return false;
}

}  // namespace gpuwhy::os
