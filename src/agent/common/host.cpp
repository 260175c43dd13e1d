#include "agent/common/host.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <memory>

namespace gpuwhy::agent {
namespace {

thread_local uint32_t cached_thread_id = 0;

void* run_body(void* body) {
  const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()>*>(body));
  pthread_setname_np(pthread_self(), "gpuwhy");
  (*owned)();
  return nullptr;
}

}  // namespace

uint32_t thread_id() {
  if (cached_thread_id == 0) {
    [[maybe_unused]] static const int forgets_on_fork =
        pthread_atfork(nullptr, nullptr, [] { cached_thread_id = 0; });
    cached_thread_id = static_cast<uint32_t>(syscall(SYS_gettid));
  }
  return cached_thread_id;
}

bool start_thread(std::function<void()> body) {
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  auto owned = std::make_unique<std::function<void()>>(std::move(body));
  pthread_t thread{};
  const bool started = pthread_create(&thread, nullptr, run_body, owned.get()) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (started) {
    [[maybe_unused]] const auto* now_the_threads = owned.release();
    pthread_detach(thread);
  }
  return started;
}

}  // namespace gpuwhy::agent
