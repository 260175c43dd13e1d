// Written by scripts/python_layouts.py from CPython's own headers. Do not edit.
#pragma once

#include <array>

#include "wire/python/layout.h"

namespace gpuwhy::wire::python {

// clang-format off
inline constexpr std::array kLayouts{
    Layout{.minor = 9, .runtime_interpreter = 32, .interpreter_threads = 8, .thread_next = 8,
           .thread_id = 176, .thread_frame = 24, .frame_previous = 24, .frame_code = 32,
           .frame_instruction = 104, .code_file = 104, .code_name = 112, .code_first_line = 40,
           .code_line_table = 120, .code_size = 176, .object_type = 8, .object_length = 16,
           .type_basic_size = 32, .bytes_data = 32, .text_state = 32, .text_kind_bit = 2, .ascii_data = 48,
           .wide_data = 72},
    Layout{.minor = 10, .runtime_interpreter = 32, .interpreter_threads = 8, .thread_next = 8,
           .thread_id = 176, .thread_frame = 24, .frame_previous = 24, .frame_code = 32,
           .frame_instruction = 96, .code_file = 104, .code_name = 112, .code_first_line = 40,
           .code_line_table = 120, .code_size = 176, .object_type = 8, .object_length = 16,
           .type_basic_size = 32, .bytes_data = 32, .text_state = 32, .text_kind_bit = 2, .ascii_data = 48,
           .wide_data = 72},
    Layout{.minor = 11, .runtime_interpreter = 40, .interpreter_threads = 16, .thread_next = 8,
           .thread_id = 160, .thread_frame = 56, .cframe_frame = 8, .frame_previous = 48, .frame_code = 32,
           .frame_instruction = 56, .code_file = 112, .code_name = 120, .code_first_line = 72,
           .code_line_table = 136, .code_size = 184, .object_type = 8, .object_length = 16,
           .type_basic_size = 32, .bytes_data = 32, .text_state = 32, .text_kind_bit = 2, .ascii_data = 48,
           .wide_data = 72},
    Layout{.minor = 12, .runtime_interpreter = 40, .interpreter_threads = 72, .thread_next = 8,
           .thread_id = 144, .thread_frame = 56, .cframe_frame = 0, .frame_previous = 8, .frame_code = 0,
           .frame_instruction = 56, .frame_owner = 70, .code_file = 112, .code_name = 120,
           .code_first_line = 68, .code_line_table = 136, .code_size = 192, .object_type = 8,
           .object_length = 16, .type_basic_size = 32, .bytes_data = 32, .text_state = 32,
           .text_kind_bit = 2, .ascii_data = 40, .wide_data = 56},
    Layout{.minor = 13, .runtime_interpreter = 40, .interpreter_threads = 72, .thread_next = 8,
           .thread_id = 160, .thread_frame = 72, .frame_previous = 8, .frame_code = 0,
           .frame_instruction = 56, .frame_owner = 70, .code_file = 112, .code_name = 120,
           .code_first_line = 68, .code_line_table = 136, .code_size = 200, .object_type = 8,
           .object_length = 16, .type_basic_size = 32, .bytes_data = 32, .text_state = 32,
           .text_kind_bit = 2, .ascii_data = 40, .wide_data = 56},
    Layout{.minor = 13, .runtime_interpreter = 40, .interpreter_threads = 72, .thread_next = 8,
           .thread_id = 160, .thread_frame = 72, .frame_previous = 8, .frame_code = 0,
           .frame_instruction = 56, .frame_owner = 70, .code_file = 128, .code_name = 136,
           .code_first_line = 84, .code_line_table = 152, .code_size = 216, .object_type = 24,
           .object_length = 32, .type_basic_size = 48, .bytes_data = 48, .text_state = 48,
           .text_kind_bit = 2, .ascii_data = 56, .wide_data = 72},
    Layout{.minor = 14, .runtime_interpreter = 40, .interpreter_threads = 72, .thread_next = 8,
           .thread_id = 160, .thread_frame = 72, .frame_previous = 8, .frame_code = 0,
           .frame_instruction = 56, .frame_owner = 74, .code_file = 112, .code_name = 120,
           .code_first_line = 68, .code_line_table = 136, .code_size = 208, .object_type = 8,
           .object_length = 16, .type_basic_size = 32, .bytes_data = 32, .text_state = 32,
           .text_kind_bit = 2, .ascii_data = 40, .wide_data = 56},
    Layout{.minor = 14, .runtime_interpreter = 40, .interpreter_threads = 72, .thread_next = 8,
           .thread_id = 160, .thread_frame = 72, .frame_previous = 8, .frame_code = 0,
           .frame_instruction = 56, .frame_owner = 78, .frame_copy_index = 72, .code_copies = 224,
           .copies_entries = 8, .code_file = 128, .code_name = 136, .code_first_line = 84,
           .code_line_table = 152, .code_size = 232, .object_type = 24, .object_length = 32,
           .type_basic_size = 48, .bytes_data = 48, .text_state = 48, .text_kind_bit = 8, .ascii_data = 56,
           .wide_data = 72},
};
// clang-format on

}  // namespace gpuwhy::wire::python
