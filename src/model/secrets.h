#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/run.h"

namespace gpuwhy {

// Keeps secrets out of reports and recordings, which people share.
class SecretMask {
 public:
  // Learns the values of the variables (NAME=value) and of the arguments that look like secrets.
  SecretMask(const std::vector<std::string>& variables, const std::vector<std::string>& arguments);

  // Masks those values, credentials in URLs, well-known shapes of token, and what is assigned to a secret's
  // name.
  [[nodiscard]] std::string apply(std::string_view text) const { return mask(text, false); }
  // The same for a line of source, in which only a literal can be a secret.
  [[nodiscard]] std::string apply_to_code(std::string_view line) const { return mask(line, true); }
  [[nodiscard]] std::vector<std::string> apply_to_command(const std::vector<std::string>& command) const;
  [[nodiscard]] Recording apply(const Recording& recording) const;

 private:
  static constexpr std::string_view kMask = "***";

  [[nodiscard]] std::string mask(std::string_view text, bool is_code) const;

  std::vector<std::string> values_;
};

// Whether a variable, option or identifier is named like a secret: HF_TOKEN, --api-key, dbPassword.
bool names_a_secret(std::string_view name);

}  // namespace gpuwhy
