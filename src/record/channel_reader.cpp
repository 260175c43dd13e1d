#include "record/channel_reader.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace gpuwhy::record {
namespace {

constexpr uint64_t kBatchSlots = 4096;
static_assert(wire::kRingSlots % kBatchSlots == 0);

}  // namespace

std::unique_ptr<ChannelReader> ChannelReader::open(const std::string& path) {
  os::Descriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0 || status.st_size != sizeof(wire::Channel)) return nullptr;
  // Read before mapping: the agent still shrinks the file if it fails, and touching a mapping then is fatal.
  uint64_t magic = 0;
  if (pread(file.get(), &magic, sizeof(magic), 0) != sizeof(magic) || magic != wire::kChannelMagic)
    return nullptr;
  void* memory = mmap(nullptr, sizeof(wire::Channel), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED) return nullptr;
  return std::make_unique<ChannelReader>(std::move(file), *static_cast<wire::Channel*>(memory));
}

ChannelReader::ChannelReader(os::Descriptor file, wire::Channel& channel)
    : file_(std::move(file)), channel_(channel), pid_(channel.header.pid), backend_(channel.header.backend) {}

ChannelReader::~ChannelReader() { munmap(&channel_, sizeof(wire::Channel)); }

void ChannelReader::drain(bool last, const std::function<void(const wire::Record&)>& take) {
  const uint64_t end =
      std::min(channel_.header.written.load(std::memory_order_acquire), position_ + wire::kRingSlots);
  for (; position_ < end; ++position_) {
    const wire::Slot& slot = channel_.ring[position_ % wire::kRingSlots];
    if (slot.stamp.load(std::memory_order_acquire) == position_ + 1) {
      take(wire::Record(slot.record));
    } else if (!last) {
      break;
    }
    // Room is given back in batches, so that the agent's cache line is seldom disturbed.
    if ((position_ + 1) % kBatchSlots == 0) release_batch();
  }
  channel_.header.drained.store(position_, std::memory_order_release);
}

// Unmapping what has been read keeps our memory small beside many processes. The file keeps the contents.
void ChannelReader::release_batch() {
  static const auto page_bytes = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
  const auto start =
      std::bit_cast<uintptr_t>(&channel_.ring[(position_ + 1 - kBatchSlots) % wire::kRingSlots]);
  madvise(std::bit_cast<void*>(start - (start % page_bytes)), kBatchSlots * sizeof(wire::Slot),
          MADV_DONTNEED);
  channel_.header.drained.store(position_, std::memory_order_release);
}

std::string_view ChannelReader::text(wire::StringId id) const {
  uint32_t length = 0;
  if (id < sizeof(length) || id >= wire::kStringTableBytes) return {};
  std::memcpy(&length, &channel_.strings[id - sizeof(length)], sizeof(length));
  if (length > wire::kMaxStringBytes || length > wire::kStringTableBytes - id) return {};
  return {&channel_.strings[id], length};
}

bool ChannelReader::writer_is_gone() const {
  // Each test alone can be wrong: the pid may be from another namespace, and sandboxes drop locks early.
  return kill(pid_, 0) != 0 && errno == ESRCH && flock(file_.get(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace gpuwhy::record
