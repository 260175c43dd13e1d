#pragma once

#include <string>
#include <string_view>

namespace gpuwhy {

// A saved file as UTF-8 without a byte order mark. It may be UTF-8, UTF-16 (PowerShell's `>`) or
// Windows-1252.
std::string to_utf8(std::string_view bytes);

// Takes one character off the front of the text. A byte that is not valid UTF-8 gives U+FFFD.
char32_t take_character(std::string_view& text);
// The same, but such a byte is taken for Windows-1252.
char32_t take_any_character(std::string_view& text);
void append_character(std::string& text, char32_t character);

}  // namespace gpuwhy
