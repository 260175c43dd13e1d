#include "rules/opencl/build_log.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace gpuwhy::rules {
namespace {

constexpr size_t kLongestMessage = 300;

std::string lower_case(std::string_view words) {
  std::string lower(words);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

// Takes "FILE:LINE:COLUMN" off the front, up to its colon, and returns it in words.
std::string take_place(std::string_view& message) {
  const size_t end = std::min(message.find(": "), message.size());
  const std::string_view place = message.substr(0, std::min(end, message.find(" <Spelling=")));
  const std::vector<std::string_view> parts = text::split(place, ':');
  if (parts.size() < 3 || !is_number(parts.back()) || !is_number(parts[parts.size() - 2])) return {};
  message.remove_prefix(std::min(end + 2, message.size()));
  const std::string_view file = text::base_name(parts[parts.size() - 3]);
  return text::format("{}line {}, column {}: ", file.ends_with(".h") ? std::string(file) + ", " : "",
                      parts[parts.size() - 2], parts.back());
}

}  // namespace

std::vector<std::string> log_messages(std::string_view log, std::string_view level) {
  const std::string label = std::string(level) + ":";
  std::vector<std::string> messages;
  for (const std::string_view line : text::split(log, '\n')) {
    const size_t at = lower_case(line).find(label);
    if (at == std::string::npos) continue;
    // PoCL puts the place after the level, and the others before it.
    std::string_view before = line.substr(0, at);
    std::string_view after = text::trim(line.substr(at + label.size()));
    std::string place = take_place(before);
    if (place.empty()) place = take_place(after);
    const std::string message = place + std::string(after.substr(0, kLongestMessage));
    if (std::ranges::find(messages, message) == messages.end()) messages.push_back(message);
  }
  return messages;
}

}  // namespace gpuwhy::rules
