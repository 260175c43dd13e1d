#define FMT_HEADER_ONLY
#include "model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace gpuwhy::text {
namespace {

// For a mean of nothing, which only a damaged recording can ask for.
constexpr const char* kNoNumber = "?";

std::string two_digits(double value, std::string_view unit) {
  return value < 9.95 ? text::format("{:.1f} {}", value, unit) : text::format("{:.0f} {}", value, unit);
}

}  // namespace

std::string vformat(fmt::string_view pattern, fmt::format_args args) { return fmt::vformat(pattern, args); }

std::string duration(double seconds) {
  if (!std::isfinite(seconds)) return kNoNumber;
  if (seconds <= 0) return "0 s";
  if (seconds < 0.9995e-3) return two_digits(seconds * 1e6, "us");
  if (seconds < 0.0995) return two_digits(seconds * 1e3, "ms");
  if (seconds < 0.995) return text::format("{:.2f} s", seconds);
  if (seconds < 99.95) return text::format("{:.1f} s", seconds);
  if (seconds < 600) return text::format("{:.0f} s", seconds);
  if (seconds < 7200) return text::format("{:.0f} min", seconds / 60);
  return text::format("{:.1f} h", seconds / 3600);
}

std::string bytes(double amount) {
  if (amount < 999.5 || !std::isfinite(amount)) return counted(amount, "byte");
  for (const std::string_view unit : {"kB", "MB", "GB"}) {
    amount /= 1000;
    if (amount < 999.5) return two_digits(amount, unit);
  }
  return two_digits(amount / 1000, "TB");
}

double two_digits(double number) {
  const double step = std::pow(10.0, std::max(0.0, std::floor(std::log10(std::max(number, 1.0))) - 1));
  return std::round(number / step) * step;
}

std::string count(double number) {
  if (!std::isfinite(number)) return kNoNumber;
  std::string digits = text::format("{:.0f}", std::max(number, 0.0));
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string percent(double fraction) {
  if (!std::isfinite(fraction)) return kNoNumber;
  if (fraction > 0 && fraction < 0.0005) return "under 0.1%";
  return fraction > 0 && fraction < 0.0095 ? text::format("{:.1f}%", fraction * 100)
                                           : text::format("{:.0f}%", fraction * 100);
}

std::string counted(double number, std::string_view noun) {
  const std::string digits = count(number);
  return text::format("{} {}{}", digits, noun, digits == "1" ? "" : "s");
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\f\v";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=/.,:@%").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace gpuwhy::text
