#include "agent/common/call_site.h"

#include <pthread.h>

#include <new>
#include <utility>

#include "agent/common/fork_guard.h"
#include "agent/common/host.h"
#include "agent/common/sites/native_sites.h"
#include "agent/common/sites/python_sites.h"

namespace gpuwhy::agent {
namespace {

// Each thread has its own, so that no lock is taken and none can be held across a fork.
struct ThreadSites {
  explicit ThreadSites(ChannelWriter& writer) : channel(&writer), python(writer), native(writer) {}

  ChannelWriter* channel;
  PythonSites python;
  NativeSites native;
};

// A plain pointer, freed through a pthread key: a thread_local object would already be destroyed when the
// destructors of globals, and of other thread_locals, make their GPU calls.
thread_local ThreadSites* thread_sites = nullptr;

void forget_thread(void* /*value*/) { delete std::exchange(thread_sites, nullptr); }

void free_at_thread_exit() {
  static pthread_key_t key;
  static const bool has_key = pthread_key_create(&key, forget_thread) == 0;
  if (has_key) pthread_setspecific(key, thread_sites);
}

ThreadSites& sites_for(ChannelWriter& channel) {
  // A forked child has a new channel, in which its parent's ids mean nothing.
  if (thread_sites == nullptr || thread_sites->channel != &channel) {
    delete std::exchange(thread_sites, new ThreadSites(channel));
    free_at_thread_exit();
  }
  return *thread_sites;
}

}  // namespace

wire::StringId capture_site(ChannelWriter& channel) {
  const KeepErrno keep_errno;
  try {
    ThreadSites& sites = sites_for(channel);
    const wire::StringId site = sites.python.capture();
    if (site != 0) return site;
    const ForkGuard fork_guard;
    return sites.native.capture();
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

}  // namespace gpuwhy::agent
