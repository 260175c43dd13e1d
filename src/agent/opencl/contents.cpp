#include "agent/opencl/contents.h"

#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "agent/common/call_site.h"
#include "agent/common/host.h"

namespace gpuwhy::agent::opencl {
namespace {

constexpr double kBudgetShare = 0.003;
// Even when the budget is spent, each line gets the few hashes that a verdict on large arrays needs.
constexpr uint64_t kLeastDownloads = 4;
constexpr uint64_t kMostBytesOverBudget = 256U << 20U;
constexpr size_t kMostLines = 1024;
constexpr uint64_t kMaxBytes = 64U << 20U;
constexpr uint64_t kLeastRoundTripBytes = 256;
constexpr size_t kRemembered = 16;
constexpr size_t kChunkBytes = 64U << 10U;
constexpr size_t kWidestValue = 8;

thread_local uint32_t generator_correlation = 0;
thread_local wire::StringId generator_name = 0;
thread_local uint32_t generator_inputs = 0;
thread_local int downloads_since_generator = 0;
constexpr int kDownloadsOfGenerator = 4;

wire::Record content_record(wire::Direction direction, const HostData& data) {
  wire::Record record{.kind = wire::Kind::kContent,
                      .detail = static_cast<uint8_t>(direction),
                      .site = data.site,
                      .device = data.context,
                      .size = data.bytes,
                      .handle = reinterpret_cast<uint64_t>(data.host)};
  if (direction == wire::Direction::kDownload && downloads_since_generator < kDownloadsOfGenerator) {
    ++downloads_since_generator;
    record.correlation = generator_correlation;
    record.name = generator_name;
    record.status = static_cast<int32_t>(generator_inputs);
  }
  return record;
}

bool worth_hashing(const wire::Record& download) {
  return download.size <= kMaxBytes && (download.size >= kLeastRoundTripBytes || download.correlation != 0);
}

bool is_uniform(std::string_view chunk) {
  // A flag or a small count is the same each time for reasons of its own.
  if (chunk.size() < 2 * kWidestValue) return chunk.find_first_not_of('\0') == chunk.find_last_not_of('\0');
  return chunk.substr(kWidestValue) == chunk.substr(0, chunk.size() - kWidestValue);
}

template <typename T>
void remember(std::deque<T>& recent, const T& value) {
  recent.push_back(value);
  if (recent.size() > kRemembered) recent.pop_front();
}

}  // namespace

Contents::Contents(ChannelWriter& channel) : channel_(channel), budget_time_ns_(now_ns()) {}

void Contents::note_generator(const wire::Record& launch, uint32_t inputs) {
  generator_inputs = inputs;
  generator_correlation = launch.correlation;
  generator_name = launch.name;
  downloads_since_generator = 0;
}

void Contents::note_upload(const HostData& data, bool blocking) {
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(sizes_to_check_, data.bytes);
    if (found == sizes_to_check_.end()) return;
    sizes_to_check_.erase(found);
  }
  hash(content_record(wire::Direction::kUpload, data), blocking);
}

void Contents::note_download(const HostData& data) {
  const wire::Record record = content_record(wire::Direction::kDownload, data);
  if (worth_hashing(record)) hash_download(record, true);
}

void Contents::expect_download(const HostData& data, cl_command_queue queue, cl_event event) {
  const wire::Record record = content_record(wire::Direction::kDownload, data);
  if (!worth_hashing(record)) return;
  const std::scoped_lock lock(mutex_);
  // An earlier download to the same place is overwritten by this one.
  std::erase_if(expected_, [&](const Expected& earlier) { return earlier.record.handle == record.handle; });
  remember(expected_, {record, queue, event});
}

void Contents::note_wait(cl_command_queue queue, std::span<const cl_event> events) {
  std::vector<wire::Record> arrived;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(expected_, [&](const Expected& download) {
      const bool done = download.queue == queue || std::ranges::count(events, download.event) > 0;
      if (done) arrived.push_back(download.record);
      return done;
    });
  }
  for (const wire::Record& record : arrived) hash_download(record, false);
}

void Contents::hash_download(const wire::Record& record, bool blocking) {
  {
    const std::scoped_lock lock(mutex_);
    const uint64_t now = now_ns();
    budget_ns_ =
        std::min(kBudgetNs, budget_ns_ + (kBudgetShare * static_cast<double>(now - budget_time_ns_)));
    budget_time_ns_ = now;
    // Hashing comes in bursts, so that all the copies of one step are seen together.
    resting_ = budget_ns_ < (resting_ ? kBudgetNs / 2 : 0);
    if (hashed_by_site_.size() == kMostLines) hashed_by_site_.clear();
    uint64_t& hashed = hashed_by_site_[record.site];
    if (resting_) {
      if (hashed >= kLeastDownloads || bytes_over_budget_ >= kMostBytesOverBudget) return;
      bytes_over_budget_ += record.size;
    }
    ++hashed;
    // Twice, since another upload of that size may come first.
    for (int i = 0; i < 2 && record.size >= kLeastRoundTripBytes; ++i) remember(sizes_to_check_, record.size);
  }
  hash(record, blocking);
}

void Contents::hash(wire::Record record, bool blocking) {
  record.start_ns = now_ns();
  record.flags = wire::kUniform;
  // The program may have freed memory that it was not waiting for. Reading it through the kernel can't fault.
  std::vector<char> copy(blocking ? 0 : std::min<uint64_t>(record.size, kChunkBytes));
  for (uint64_t done = 0; done < record.size; done += kChunkBytes) {
    const iovec from{reinterpret_cast<void*>(record.handle + done),
                     std::min<uint64_t>(record.size - done, kChunkBytes)};
    const iovec to{copy.data(), from.iov_len};
    if (!blocking && process_vm_readv(getpid(), &to, 1, &from, 1, 0) != static_cast<ssize_t>(to.iov_len))
      return;
    const std::string_view chunk(static_cast<const char*>(blocking ? from.iov_base : to.iov_base),
                                 from.iov_len);
    record.value = (record.value * 31) + std::hash<std::string_view>{}(chunk);
    if (!is_uniform(chunk)) record.flags = 0;
  }
  if (record.site == 0) record.site = capture_site(channel_);
  record.end_ns = now_ns();
  channel_.append(record);
  const std::scoped_lock lock(mutex_);
  budget_ns_ -= static_cast<double>(record.end_ns - record.start_ns);
}

}  // namespace gpuwhy::agent::opencl
