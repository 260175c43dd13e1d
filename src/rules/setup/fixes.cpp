#include "rules/setup/fixes.h"

#include <algorithm>

#include "knowledge/causes.h"
#include "model/text.h"

namespace gpuwhy::rules {

std::string filled_fix(std::string_view id, const std::vector<std::string>& keys,
                       const std::vector<Blank>& blanks) {
  const std::string fix = knowledge::fix_for(id, keys);
  std::string filled;
  for (std::string_view rest = fix; !rest.empty();) {
    const auto blank =
        std::ranges::find_if(blanks, [&](const Blank& one) { return rest.starts_with(one.name); });
    if (blank == blanks.end()) {
      filled += rest.front();
      rest.remove_prefix(1);
    } else {
      filled += text::shell_quote(blank->value);
      rest.remove_prefix(blank->name.size());
    }
  }
  return filled;
}

std::vector<std::string> platform_keys(const Facts& machine) {
  std::vector<std::string> keys;
  if (machine.container) keys.emplace_back("container");
  if (machine.wsl) keys.emplace_back("wsl");
  keys.insert(keys.end(), machine.distributions.begin(), machine.distributions.end());
  return keys;
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/')); }

}  // namespace gpuwhy::rules
