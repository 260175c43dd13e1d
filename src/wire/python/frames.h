// Reads a thread's Python frames straight from memory. CPython's own frame API needs the GIL, and crashes
// without it; taking the GIL costs 5 ms beside a busy thread, and can deadlock. A thread's frames hold still
// while it is inside a native call, so the agent may read its own. The recorder reads those of running
// threads, and so every value here is checked before it is used as a size.
#pragma once

#include "wire/python/layout.h"
#include "wire/python/line_table.h"
#include "wire/python/memory.h"
#include "wire/python/text.h"

namespace gpuwhy::wire::python {

struct Frame {
  Address address = 0;
  Address code = 0;
};

template <Memory Source>
class Frames {
 public:
  // `code_type` is the address of PyCode_Type.
  Frames(Source& memory, const Layout& layout, Address code_type)
      : memory_(memory), layout_(layout), code_type_(code_type) {}

  [[nodiscard]] Address innermost(Address thread) const {
    const Address frame = pointer(thread + layout_.thread_frame);
    return layout_.cframe_frame == Layout::kAbsent || frame == 0 ? frame
                                                                 : pointer(frame + layout_.cframe_frame);
  }

  // Calls visit(Frame) from `frame` outwards, until it returns false. False when the chain is torn.
  bool walk(Address frame, auto&& visit) const {
    for (int depth = 0; frame != 0 && depth < kMaxDepth; ++depth) {
      if (!is_shim(frame)) {
        // From 3.14 on, the lowest bits say how the reference is counted.
        const Address code = pointer(frame + layout_.frame_code) & ~Address{3};
        if (code == 0 || pointer(code + layout_.object_type) != code_type_) return false;
        // The interpreter's own helpers, such as the one that ends an __init__, have no lines.
        if (first_line(code) > 0 && !visit(Frame{.address = frame, .code = code})) break;
      }
      frame = pointer(frame + layout_.frame_previous);
    }
    return true;
  }

  [[nodiscard]] Address file_object(Address code) const { return pointer(code + layout_.code_file); }
  [[nodiscard]] Address name_object(Address code) const { return pointer(code + layout_.code_name); }
  [[nodiscard]] int first_line(Address code) const {
    return read<int32_t>(memory_, code + layout_.code_first_line);
  }

  // Empty for an instance of a subclass of str, which keeps its characters elsewhere.
  [[nodiscard]] Text text(Address object) const {
    const uint32_t state = read<uint32_t>(memory_, object + layout_.text_state) >> layout_.text_kind_bit;
    const unsigned width = state & 7U;
    const bool compact = (state & 8U) != 0;
    const bool ascii = (state & 16U) != 0;
    const auto length = read<uint64_t>(memory_, object + layout_.object_length);
    if (!compact || (width != 1 && width != 2 && width != 4) || length > kMaxTextLength) return {};
    const Address data = object + (ascii ? layout_.ascii_data : layout_.wide_data);
    return {.bytes = memory_.view(data, length * width), .width = width};
  }

  [[nodiscard]] std::string_view line_table(Address code) const {
    const Address table = pointer(code + layout_.code_line_table);
    const auto size = read<uint64_t>(memory_, table + layout_.object_length);
    return size > kMaxTableBytes ? std::string_view() : memory_.view(table + layout_.bytes_data, size);
  }

  // In bytes from the start of the bytecode. Negative in a frame that has not started.
  [[nodiscard]] int64_t offset(const Frame& frame) const {
    const Address field = frame.address + layout_.frame_instruction;
    if (layout_.minor >= 11) return static_cast<int64_t>(pointer(field) - bytecode(frame));
    return int64_t{read<int32_t>(memory_, field)} * (layout_.minor == 10 ? 2 : 1);
  }

  [[nodiscard]] int line(const Frame& frame) const {
    return line_at(layout_.minor, line_table(frame.code), first_line(frame.code), offset(frame));
  }

 private:
  static constexpr int kMaxDepth = 1024;
  static constexpr uint64_t kMaxTextLength = 4096;
  static constexpr uint64_t kMaxTableBytes = 1U << 20U;

  [[nodiscard]] Address pointer(Address address) const { return read<Address>(memory_, address); }

  // From 3.12 on, each entry into the interpreter from C leaves a frame that runs no code of the program's.
  [[nodiscard]] bool is_shim(Address frame) const {
    constexpr uint8_t kFirstShimOwner = 3;
    return layout_.frame_owner != Layout::kAbsent &&
           read<uint8_t>(memory_, frame + layout_.frame_owner) >= kFirstShimOwner;
  }

  [[nodiscard]] Address bytecode(const Frame& frame) const {
    if (layout_.frame_copy_index == Layout::kAbsent) return frame.code + layout_.code_size;
    const auto index = read<uint32_t>(memory_, frame.address + layout_.frame_copy_index);
    if (index == 0) return frame.code + layout_.code_size;
    return pointer(pointer(frame.code + layout_.code_copies) + layout_.copies_entries +
                   (index * sizeof(Address)));
  }

  Source& memory_;
  const Layout& layout_;
  Address code_type_;
};

}  // namespace gpuwhy::wire::python
