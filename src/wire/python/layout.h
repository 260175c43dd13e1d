#pragma once

#include <cstdint>

namespace gpuwhy::wire::python {

// Where one build of CPython keeps what a walk of its frames needs: byte offsets, named STRUCT_FIELD.
struct Layout {
  static constexpr uint16_t kAbsent = UINT16_MAX;

  int minor = 0;

  // From 3.13 on, these two are the places in _PyRuntime where the interpreter publishes the real offsets.
  uint16_t runtime_interpreter = kAbsent;
  uint16_t interpreter_threads = kAbsent;

  uint16_t thread_next = kAbsent;
  uint16_t thread_id = kAbsent;  // a pthread_t before 3.11, then the kernel's id
  uint16_t thread_frame = kAbsent;
  uint16_t cframe_frame = kAbsent;  // where present, thread_frame leads to a _PyCFrame first

  uint16_t frame_previous = kAbsent;
  uint16_t frame_code = kAbsent;
  uint16_t frame_instruction = kAbsent;  // an index before 3.11, then a pointer
  uint16_t frame_owner = kAbsent;

  // Free-threaded builds from 3.14 on give each thread its own copy of the bytecode.
  uint16_t frame_copy_index = kAbsent;
  uint16_t code_copies = kAbsent;
  uint16_t copies_entries = kAbsent;

  uint16_t code_file = kAbsent;
  uint16_t code_name = kAbsent;
  uint16_t code_first_line = kAbsent;
  uint16_t code_line_table = kAbsent;
  uint16_t code_size = kAbsent;  // from 3.11 on, the bytecode starts here

  uint16_t object_type = kAbsent;
  uint16_t object_length = kAbsent;
  uint16_t type_basic_size = kAbsent;
  uint16_t bytes_data = kAbsent;
  uint16_t text_state = kAbsent;
  uint16_t text_kind_bit = kAbsent;  // three bits of kind, then "compact", then "ascii"
  uint16_t ascii_data = kAbsent;
  uint16_t wide_data = kAbsent;
};

}  // namespace gpuwhy::wire::python
