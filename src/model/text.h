// Formatting of text, and of quantities as reports show them.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::text {

std::string vformat(fmt::string_view pattern, fmt::format_args args);

// fmt::format, with {fmt}'s implementation compiled once rather than in every file.
template <typename... Args>
std::string format(fmt::format_string<Args...> pattern, Args&&... args) {  // NOLINT(*-missing-std-forward)
#if FMT_VERSION >= 120000  // 12.2 deprecates the conversion, and 9 lacks get()
  return text::vformat(pattern.get(), fmt::make_format_args(args...));
#else
  return text::vformat(pattern, fmt::make_format_args(args...));
#endif
}

std::string duration(double seconds);                       // "80 us", "3.2 s"
std::string bytes(double amount);                           // "4 bytes", "77 MB", in powers of ten
std::string count(double number);                           // "40,000"
std::string percent(double fraction);                       // "35%", "0.4%"
std::string counted(double number, std::string_view noun);  // "1 call", "2,000 calls"
double two_digits(double number);  // 1,200,000 for 1,234,567: as much as an estimate can tell
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string_view base_name(std::string_view path);
// The word as a POSIX shell must be given it, for fixes that people paste.
std::string shell_quote(std::string_view word);

}  // namespace gpuwhy::text
