#pragma once

#include <mutex>
#include <string_view>
#include <unordered_map>

#include "wire/channel.h"

namespace gpuwhy::agent {

// The agent's end of a channel. Any thread may use it. A forked child must not use its parent's.
class ChannelWriter {
 public:
  // Null outside `gpuwhy run`, or when the file can't be made without risk to the program. The writer is
  // never destroyed, since other threads may record while the process exits.
  static ChannelWriter* open(wire::Backend backend);

  explicit ChannelWriter(wire::Channel& channel) : channel_(channel) {}

  void append(const wire::Record& record);
  // Equal strings get equal ids. Long ones are cut; zero is returned when the table is full.
  wire::StringId intern(std::string_view text);

  void count_dropped(uint64_t records) {
    channel_.header.dropped_records.fetch_add(records, std::memory_order_relaxed);
  }
  void note_use(uint64_t time_ns) { channel_.header.last_use_ns.store(time_ns, std::memory_order_relaxed); }
  [[nodiscard]] uint64_t last_use_ns() const {
    return channel_.header.last_use_ns.load(std::memory_order_relaxed);
  }

 private:
  wire::Channel& channel_;
  std::mutex strings_mutex_;
  uint32_t string_bytes_ = 0;
  std::unordered_map<std::string_view, wire::StringId> strings_;  // the keys point into the channel
};

}  // namespace gpuwhy::agent
