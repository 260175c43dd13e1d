#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "os/descriptor.h"
#include "wire/channel.h"

namespace gpuwhy::record {

// The recorder's end of a channel. The program can scribble on the mapping, so nothing in it is trusted.
class ChannelReader {
 public:
  // Null until the agent has finished setting the file up.
  static std::unique_ptr<ChannelReader> open(const std::string& path);

  ChannelReader(os::Descriptor file, wire::Channel& channel);
  ChannelReader(const ChannelReader&) = delete;
  ChannelReader& operator=(const ChannelReader&) = delete;
  ~ChannelReader();

  // Hands over the records written since the last call. With `last`, half-written ones are stepped over.
  void drain(bool last, const std::function<void(const wire::Record&)>& take);

  [[nodiscard]] std::string_view text(wire::StringId id) const;
  [[nodiscard]] bool writer_is_gone() const;
  [[nodiscard]] int pid() const { return pid_; }
  [[nodiscard]] wire::Backend backend() const { return backend_; }
  [[nodiscard]] uint64_t dropped_records() const { return channel_.header.dropped_records.load(); }
  [[nodiscard]] uint64_t dropped_strings() const { return channel_.header.dropped_strings.load(); }
  [[nodiscard]] uint64_t last_use_ns() const { return channel_.header.last_use_ns.load(); }

 private:
  void release_batch();

  os::Descriptor file_;
  wire::Channel& channel_;
  int pid_;
  wire::Backend backend_;
  uint64_t position_ = 0;
};

}  // namespace gpuwhy::record
