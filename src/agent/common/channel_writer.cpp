#include "agent/common/channel_writer.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <tuple>

#include "agent/common/host.h"

namespace gpuwhy::agent {
namespace {

// Growing a file past `ulimit -f` raises SIGXFSZ, which would kill the program.
bool may_write(size_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && (limit.rlim_cur == RLIM_INFINITY || limit.rlim_cur > bytes);
}

wire::Channel* map_channel(int descriptor) {
  // Blocks are reserved now: with a sparse file, a full disk would kill the program with SIGBUS.
  if (!may_write(sizeof(wire::Channel)) || posix_fallocate(descriptor, 0, sizeof(wire::Channel)) != 0)
    return nullptr;
  void* memory = mmap(nullptr, sizeof(wire::Channel), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  return memory == MAP_FAILED ? nullptr : static_cast<wire::Channel*>(memory);
}

}  // namespace

ChannelWriter* ChannelWriter::open(wire::Backend backend) {
  const KeepErrno keep_errno;
  const char* session = std::getenv(wire::kSessionVariable);
  if (session == nullptr) return nullptr;
  const std::string path = std::string(session) + "/" + std::to_string(getpid()) + "-" +
                           std::to_string(now_ns()) + wire::kChannelSuffix;
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  // The mapping keeps this lock until the process ends, even one in another pid namespace.
  flock(descriptor, LOCK_SH);
  wire::Channel* channel = map_channel(descriptor);
  // An empty file stays behind, and tells the recorder that a process went unrecorded.
  if (channel == nullptr) std::ignore = ftruncate(descriptor, 0);
  // No descriptor is kept: programs close them all, and reuse the numbers.
  close(descriptor);
  if (channel == nullptr) return nullptr;
  channel->header.backend = backend;
  channel->header.pid = getpid();
  channel->header.magic.store(wire::kChannelMagic, std::memory_order_release);
  return new (std::nothrow) ChannelWriter(*channel);
}

void ChannelWriter::append(const wire::Record& record) {
  wire::ChannelHeader& header = channel_.header;
  uint64_t position = header.written.load(std::memory_order_relaxed);
  do {
    if (position >= header.drained.load(std::memory_order_acquire) + wire::kRingSlots) {
      count_dropped(1);
      return;
    }
  } while (!header.written.compare_exchange_weak(position, position + 1, std::memory_order_relaxed));
  wire::Slot& slot = channel_.ring[position % wire::kRingSlots];
  slot.record = record;
  slot.stamp.store(position + 1, std::memory_order_release);
}

wire::StringId ChannelWriter::intern(std::string_view text) {
  text = text.substr(0, wire::kMaxStringBytes);
  const std::scoped_lock lock(strings_mutex_);
  if (const auto found = strings_.find(text); found != strings_.end()) return found->second;
  const auto length = static_cast<uint32_t>(text.size());
  const wire::StringId id = string_bytes_ + sizeof(length);
  if (id + length >= wire::kStringTableBytes) {
    channel_.header.dropped_strings.fetch_add(1, std::memory_order_relaxed);
    return 0;
  }
  std::memcpy(&channel_.strings[string_bytes_], &length, sizeof(length));
  text.copy(&channel_.strings[id], length);
  string_bytes_ = id + length;
  strings_.emplace(std::string_view(&channel_.strings[id], length), id);
  return id;
}

}  // namespace gpuwhy::agent
