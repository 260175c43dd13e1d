// Cuts OpenCL C into tokens, without preprocessing it.
#pragma once

#include <string_view>

namespace gpuwhy::agent::opencl {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
inline bool in_name(char c) { return is_digit(c) || is_upper(c) || is_lower(c) || c == '_'; }
inline char lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

// Takes the next name, number or other character off the text, past blanks and comments. Newlines are tokens.
std::string_view next_token(std::string_view& text);

}  // namespace gpuwhy::agent::opencl
