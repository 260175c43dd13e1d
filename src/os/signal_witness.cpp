#include "os/signal_witness.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>

#include "os/files.h"
#include "os/signal_set.h"

namespace gpuwhy::os {
namespace {

// Schedulers signal a job's processes one by one.
constexpr timespec kSpread{.tv_sec = 0, .tv_nsec = 20'000'000};
constexpr int kAnswerDeadlineMs = 1000;

// `pkill gpuwhy` and `pkill -f` must hit the witness only when they hit the program too. So of our command
// line it keeps just the program's part.
void disguise(const std::vector<std::string>& command) {
  constexpr std::string_view kName = "witness";
  constexpr size_t kMostArgumentBytes = 16U << 20U;
  prctl(PR_SET_NAME, "signal-witness");
  std::string theirs;
  for (const std::string& word : command) theirs += word + '\0';
  const std::string all = read_file("/proc/self/cmdline", kMostArgumentBytes).text;
  if (!all.starts_with(program_invocation_name)) return;
  std::string ours(kName);
  ours.resize(all.size() - (all.ends_with(theirs) ? theirs.size() : 0));
  ours.copy(program_invocation_name, ours.size());
}

// The signals in question are blocked, as they were in the parent, so they stay pending until asked about.
[[noreturn]] void answer_questions(int socket) {
  int signal = 0;
  while (recv(socket, &signal, sizeof(signal), 0) == sizeof(signal)) {
    const bool got = take_signal(signal, kSpread);
    send(socket, &got, sizeof(got), MSG_NOSIGNAL);
  }
  _exit(0);
}

}  // namespace

SignalWitness::SignalWitness(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  pid_ = fork();
  if (pid_ != 0) return;
  socket_ = Descriptor();
  disguise(command);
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
