#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <numeric>
#include <thread>

#include "agent/common/channel_writer.h"
#include "os/scratch_folder.h"
#include "record/channel_reader.h"

namespace gpuwhy {
namespace {

using agent::ChannelWriter;
using record::ChannelReader;
using wire::kRingSlots;
using Values = std::vector<uint64_t>;

Values counting(uint64_t from, uint64_t count) {
  Values values(count);
  std::iota(values.begin(), values.end(), from);
  return values;
}

void append(ChannelWriter& writer, const Values& values) {
  for (const uint64_t value : values) writer.append({.size = ~value, .value = value});
}

Values drain(ChannelReader& reader, bool last = false) {
  Values values;
  reader.drain(last, [&](const wire::Record& record) {
    EXPECT_EQ(record.size, ~record.value);
    values.push_back(record.value);
  });
  return values;
}

// Both ends of a real channel, in a folder of its own.
class Channel : public testing::Test {
 protected:
  void SetUp() override { setenv(wire::kSessionVariable, folder_.path().c_str(), 1); }

  [[nodiscard]] std::string file() const {
    const std::filesystem::directory_iterator first(folder_.path());
    return first == std::filesystem::directory_iterator() ? "" : first->path().string();
  }

  void connect() {
    writer.reset(ChannelWriter::open(wire::Backend::kOpenCl));
    reader = ChannelReader::open(file());
    if (!writer || !reader) throw std::runtime_error("no channel");
  }

  // As a stray pointer in the program would.
  template <typename Value>
  void scribble(size_t offset, const Value& value) const {
    const os::Descriptor channel(open(file().c_str(), O_WRONLY | O_CLOEXEC));
    ASSERT_EQ(pwrite(channel.get(), &value, sizeof(value), static_cast<off_t>(offset)), sizeof(value));
  }

  std::unique_ptr<ChannelWriter> writer;
  std::unique_ptr<ChannelReader> reader;

 private:
  os::ScratchFolder folder_{os::Environment::current()};
};

TEST_F(Channel, KeepsOrderAcrossWrapAround) {
  connect();
  constexpr uint64_t kBurst = (kRingSlots / 2) + 7;
  for (uint64_t from = 0; from < 3 * kRingSlots; from += kBurst) {
    append(*writer, counting(from, kBurst));
    ASSERT_EQ(drain(*reader), counting(from, kBurst));
  }
  EXPECT_EQ(reader->dropped_records(), 0);
}

TEST_F(Channel, FullRingDropsAndCountsTheNewest) {
  connect();
  append(*writer, counting(0, kRingSlots + 5));
  EXPECT_EQ(drain(*reader), counting(0, kRingSlots));
  EXPECT_EQ(reader->dropped_records(), 5);
  append(*writer, {42});
  EXPECT_EQ(drain(*reader), Values{42});
}

TEST_F(Channel, EveryRecordOfManyThreadsIsReadOrCounted) {
  connect();
  constexpr uint64_t kThreads = 4;
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (uint64_t index = 0; index < kThreads; ++index)
    threads.emplace_back([this, index] { append(*writer, counting(index * kRingSlots, kRingSlots)); });
  Values seen;
  while (seen.size() + reader->dropped_records() < kThreads * kRingSlots)
    std::ranges::copy(drain(*reader), std::back_inserter(seen));
  threads.clear();
  EXPECT_EQ(seen.size() + reader->dropped_records(), kThreads * kRingSlots);
  std::ranges::sort(seen);
  EXPECT_EQ(std::ranges::adjacent_find(seen), seen.end());
}

TEST_F(Channel, KilledWriterLeavesWholeRecords) {
  const int pid = fork();
  if (pid == 0) {
    ChannelWriter* doomed = ChannelWriter::open(wire::Backend::kCuda);
    for (uint64_t value = 0;; ++value) doomed->append({.size = ~value, .value = value});
  }
  while (!reader) reader = ChannelReader::open(file());
  while (drain(*reader).empty()) std::this_thread::yield();
  EXPECT_FALSE(reader->writer_is_gone());
  kill(pid, SIGKILL);
  waitpid(pid, nullptr, 0);
  EXPECT_TRUE(reader->writer_is_gone());
  EXPECT_TRUE(std::ranges::is_sorted(drain(*reader, true)));
  EXPECT_EQ(reader->pid(), pid);
}

TEST_F(Channel, HalfWrittenRecordIsAwaitedAndAtLastSteppedOver) {
  connect();
  append(*writer, {1});
  scribble(offsetof(wire::ChannelHeader, written), uint64_t{2});
  append(*writer, {3});
  EXPECT_EQ(drain(*reader), Values{1});
  EXPECT_EQ(drain(*reader, true), Values{3});
}

TEST_F(Channel, ScribbledHeaderHarmsNeitherEnd) {
  connect();
  append(*writer, {1, 2});
  std::array<uint8_t, sizeof(wire::ChannelHeader)> noise{};
  noise.fill(0xAB);
  scribble(0, noise);
  append(*writer, {3});
  EXPECT_EQ(reader->text(writer->intern("saxpy")), "saxpy");
  EXPECT_EQ(drain(*reader, true), (Values{1, 2}));
  EXPECT_EQ(reader->pid(), getpid());
  EXPECT_EQ(ChannelReader::open(file()), nullptr);
}

TEST_F(Channel, ScribbledStringsReadAsEmpty) {
  connect();
  const wire::StringId id = writer->intern("saxpy");
  scribble(offsetof(wire::Channel, strings) + id - sizeof(uint32_t), UINT32_MAX);
  for (const wire::StringId bad : {id, 0U, 1U, wire::kStringTableBytes, UINT32_MAX})
    EXPECT_EQ(reader->text(bad), "");
}

TEST_F(Channel, FullStringTableKeepsOldStrings) {
  connect();
  const wire::StringId first = writer->intern("first");
  const std::string filler(2 * size_t{wire::kMaxStringBytes}, 'x');
  EXPECT_EQ(reader->text(writer->intern(filler)).size(), wire::kMaxStringBytes);
  for (int number = 0; writer->intern(std::to_string(number) + filler) != 0;) ++number;
  EXPECT_EQ(reader->dropped_strings(), 1);
  EXPECT_EQ(writer->intern("first"), first);
  EXPECT_EQ(reader->text(first), "first");
}

TEST_F(Channel, FileSizeLimitRefusesTheChannelAndSparesTheProgram) {
  const int pid = fork();
  if (pid == 0) {
    const rlimit limit{.rlim_cur = 4096, .rlim_max = 4096};
    setrlimit(RLIMIT_FSIZE, &limit);
    _exit(ChannelWriter::open(wire::Backend::kCuda) == nullptr ? 0 : 1);
  }
  int status = -1;
  waitpid(pid, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(std::filesystem::file_size(file()), 0);
}

}  // namespace
}  // namespace gpuwhy
