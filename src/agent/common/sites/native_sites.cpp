#include "agent/common/sites/native_sites.h"

#include <unwind.h>

#include <bit>
#include <utility>

#include "agent/common/sites/user_modules.h"

namespace gpuwhy::agent {
namespace {

constexpr size_t kMaxFrames = 96;
constexpr size_t kMaxNodes = 1U << 15U;

struct Stack {
  uintptr_t base = 0;
  std::vector<uintptr_t> addresses;
  std::vector<uint32_t> slots;
  bool cacheable = true;
};

// AddressSanitizer may have poisoned a slot that a frame of variable size has moved.
[[gnu::no_sanitize_address]] uintptr_t word_at(uintptr_t address) {
  return *std::bit_cast<const uintptr_t*>(address);
}

uint64_t extend(uint64_t path, uintptr_t word) {
  return ((std::rotl(path, 29) ^ word) * 0x9E37'79B9'7F4A'7C15U) | 1U;
}

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* argument) {
  Stack& stack = *static_cast<Stack*>(argument);
  const uintptr_t address = _Unwind_GetIP(context);
  // On x86-64 a call pushes its return address just under the caller's stack pointer. Where it does not lie
  // there (other processors, signal handlers), the stack is unwound every time.
  const uintptr_t slot = _Unwind_GetCFA(context) - sizeof(uintptr_t);
  if (address == 0) return _URC_END_OF_STACK;
  if (slot <= stack.base && stack.addresses.empty()) return _URC_NO_REASON;
  stack.cacheable =
      stack.cacheable && slot > stack.base && slot - stack.base <= UINT32_MAX && word_at(slot) == address;
  stack.addresses.push_back(address);
  stack.slots.push_back(static_cast<uint32_t>(slot - stack.base));
  return stack.addresses.size() < kMaxFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

[[gnu::noinline]] wire::StringId NativeSites::capture() {
  const auto base = std::bit_cast<uintptr_t>(__builtin_frame_address(0));
  for (uint64_t path = extend(0, base);;) {
    const Node& node = find(path);
    if (node.path == 0) return unwind(base);
    if (node.next_slot == 0) return node.site;
    path = extend(path, word_at(base + node.next_slot));
  }
}

wire::StringId NativeSites::unwind(uintptr_t base) {
  Stack stack{.base = base};
  // Nothing may throw while the unwinder is calling us.
  stack.addresses.reserve(kMaxFrames);
  stack.slots.reserve(kMaxFrames);
  _Unwind_Backtrace(add_frame, &stack);
  const std::string text = native_site(stack.addresses);
  const wire::StringId site = text.empty() ? 0 : channel_.intern(text);
  if (!stack.cacheable) return site;

  make_room(stack.slots.size() + 1);
  uint64_t path = extend(0, base);
  for (size_t depth = 0; depth < stack.slots.size(); ++depth) {
    add({.path = path, .next_slot = stack.slots[depth]});
    path = extend(path, stack.addresses[depth]);
  }
  add({.path = path, .site = site});
  return site;
}

// The node, or the free entry where it belongs. The table is never more than half full.
NativeSites::Node& NativeSites::find(uint64_t path) {
  const size_t mask = nodes_.size() - 1;
  size_t index = (path >> 40U) & mask;
  while (nodes_[index].path != 0 && nodes_[index].path != path) index = (index + 1) & mask;
  return nodes_[index];
}

void NativeSites::make_room(size_t nodes) {
  if (2 * (used_ + nodes) <= nodes_.size()) return;
  const bool full = nodes_.size() == kMaxNodes;
  const std::vector<Node> old =
      std::exchange(nodes_, std::vector<Node>(full ? kMaxNodes : 2 * nodes_.size()));
  used_ = 0;
  if (full) return;
  for (const Node& node : old) {
    if (node.path != 0) add(node);
  }
}

void NativeSites::add(const Node& node) {
  Node& entry = find(node.path);
  if (entry.path == 0) ++used_;
  entry = node;
}

}  // namespace gpuwhy::agent
