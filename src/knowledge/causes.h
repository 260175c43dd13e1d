// The pages of causes/*.toml, which the build embeds.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy::knowledge {

struct Fix {
  std::string key;  // a dialect ("pytorch", "cuda", "opencl"), a platform ("debian"), or "default"
  std::string text;
};

struct Cause {
  std::string id;
  std::string title;
  std::string family;  // "no-gpu", "slow" or "leak"
  std::string explanation;
  std::string evidence;
  std::string silent_when;
  std::vector<Fix> fixes;
};

std::vector<std::string> cause_ids();
std::optional<Cause> find_cause(std::string_view id);

// The cause's fix for the first of these keys that has one, else its default.
std::string fix_for(std::string_view id, const std::vector<std::string>& keys = {});

}  // namespace gpuwhy::knowledge
