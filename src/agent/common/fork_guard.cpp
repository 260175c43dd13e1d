#include "agent/common/fork_guard.h"

#include <pthread.h>

#include <atomic>

#include "agent/common/host.h"

namespace gpuwhy::agent {
namespace {

// Our work takes microseconds, unless the driver holds it up. Forking a large process takes far longer.
constexpr uint64_t kForksPatienceNs = 100'000'000;
constexpr uint64_t kGuardsPatienceNs = 2'000'000'000;

std::atomic<int> guarded_threads = 0;
std::atomic<int> forks = 0;
// Also raised on a forking thread, whose other fork handlers may call the GPU.
thread_local int depth = 0;

void before_fork() {
  ++forks;
  const int own = depth++ > 0 ? 1 : 0;
  await(kForksPatienceNs, [own] { return guarded_threads <= own; });
}

void in_parent() {
  --depth;
  --forks;
}

void in_child() {
  guarded_threads = --depth > 0 ? 1 : 0;
  forks = 0;
}

}  // namespace

ForkGuard::ForkGuard() {
  [[maybe_unused]] static const int follows_fork = pthread_atfork(before_fork, in_parent, in_child);
  if (depth++ > 0) return;
  const bool entered = await(kGuardsPatienceNs, [] {
    if (forks > 0) return false;
    ++guarded_threads;
    if (forks == 0) return true;
    --guarded_threads;
    return false;
  });
  if (!entered) ++guarded_threads;
}

ForkGuard::~ForkGuard() {
  if (--depth == 0) --guarded_threads;
}

}  // namespace gpuwhy::agent
