#include "os/environment.h"

#include <unistd.h>

#include <algorithm>

namespace gpuwhy::os {
namespace {

auto is_named(std::string_view name) {
  return [name](std::string_view entry) {
    return entry.starts_with(name) && entry.substr(name.size()).starts_with('=');
  };
}

}  // namespace

Environment Environment::current() {
  std::vector<std::string> entries;
  for (char* const* entry = environ; entry != nullptr && *entry != nullptr; ++entry)
    entries.emplace_back(*entry);
  return Environment(std::move(entries));
}

std::optional<std::string> Environment::get(std::string_view name) const {
  const auto found = std::ranges::find_if(entries_, is_named(name));
  if (found == entries_.end()) return std::nullopt;
  return found->substr(name.size() + 1);
}

void Environment::set(std::string_view name, std::string_view value) {
  unset(name);
  entries_.push_back(std::string(name) + "=" + std::string(value));
}

void Environment::unset(std::string_view name) { std::erase_if(entries_, is_named(name)); }

}  // namespace gpuwhy::os
