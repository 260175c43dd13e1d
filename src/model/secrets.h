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
  [[nodiscard]] std::string apply(std::string_view text) const;
  [[nodiscard]] Recording apply(const Recording& recording) const;

 private:
  static constexpr std::string_view kMask = "***";

  std::vector<std::string> values_;
};

// Whether a variable, option or identifier is named like a secret: HF_TOKEN, --api-key, dbPassword.
bool names_a_secret(std::string_view name);
// Whether `next` is the value of such an option, as in `--token abc`.
bool is_secret_option(std::string_view option, std::string_view next);

}  // namespace gpuwhy
