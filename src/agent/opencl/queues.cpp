#include "agent/opencl/queues.h"

#include <pthread.h>

#include <deque>
#include <mutex>
#include <unordered_map>

namespace gpuwhy::agent::opencl {
namespace {

constexpr size_t kMaxRetired = 4096;

struct Entry {
  Queue queue;
  std::optional<QueueProperties> asked;
  uint64_t retirement = 0;  // zero while the program holds it
};

struct Table {
  std::unordered_map<cl_command_queue, Entry> entries;
  std::deque<cl_command_queue> retired;
  uint64_t retirements = 0;
};

constinit std::mutex mutex;

// Never destroyed, since other threads may make calls while the process exits.
Table& table() {
  static Table* const shared = [] {
    pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, [] { mutex.unlock(); });
    return new Table;
  }();
  return *shared;
}

}  // namespace

void remember_queue(cl_command_queue handle, const Queue& queue, std::optional<QueueProperties> asked) {
  Table& queues = table();
  const std::scoped_lock lock(mutex);
  queues.entries[handle] = {.queue = queue, .asked = std::move(asked)};
}

std::optional<Queue> find_queue(cl_command_queue handle) {
  const Table& queues = table();
  const std::scoped_lock lock(mutex);
  const auto found = queues.entries.find(handle);
  return found == queues.entries.end() ? std::nullopt : std::optional(found->second.queue);
}

std::optional<QueueProperties> properties_asked_of(cl_command_queue handle) {
  const Table& queues = table();
  const std::scoped_lock lock(mutex);
  const auto found = queues.entries.find(handle);
  return found == queues.entries.end() ? std::nullopt : found->second.asked;
}

void retire_queue(cl_command_queue handle) {
  Table& queues = table();
  const std::scoped_lock lock(mutex);
  const auto found = queues.entries.find(handle);
  if (found == queues.entries.end()) return;
  queues.retired.push_back(handle);
  found->second.retirement = ++queues.retirements;
  if (queues.retired.size() <= kMaxRetired) return;
  // The oldest handle may belong to a newer queue by now.
  const auto oldest = queues.entries.find(queues.retired.front());
  if (oldest != queues.entries.end() && oldest->second.retirement == queues.retirements - kMaxRetired) {
    queues.entries.erase(oldest);
  }
  queues.retired.pop_front();
}

}  // namespace gpuwhy::agent::opencl
