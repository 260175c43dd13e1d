#pragma once

#include <cstdint>
#include <vector>

#include "agent/common/channel_writer.h"

namespace gpuwhy::agent {

// Finds the native stack of one thread. Unwinding costs microseconds, so each stack is unwound once, and
// known again by its return addresses: given the stack pointer and the return addresses so far, the place
// of the next one is fixed. The cache is that tree, with each node filed under a hash of the path to it.
// A slot is read only after all those inside it have matched, so it lies on the live stack.
class NativeSites {
 public:
  explicit NativeSites(ChannelWriter& channel) : channel_(channel) {}

  // Zero when none of the user's own code is on the stack.
  wire::StringId capture();

 private:
  struct Node {
    uint64_t path = 0;       // zero in a free entry
    uint32_t next_slot = 0;  // in bytes above the base; zero at the end of a stack
    wire::StringId site = 0;
  };

  wire::StringId unwind(uintptr_t base);
  Node& find(uint64_t path);
  void make_room(size_t nodes);
  void add(const Node& node);

  ChannelWriter& channel_;
  std::vector<Node> nodes_ = std::vector<Node>(256);
  size_t used_ = 0;
};

}  // namespace gpuwhy::agent
