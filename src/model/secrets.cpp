#include "model/secrets.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace gpuwhy {
namespace {

// Masking a shorter value wherever it occurs would mangle ordinary text.
constexpr size_t kShortestValue = 6;
constexpr size_t kShortestTokenTail = 16;

constexpr auto kSecretEndings =
    std::to_array<std::string_view>({"token", "secret", "secrets", "password", "passwd", "passphrase",
                                     "apikey", "credential", "credentials", "authorization", "cookie"});
constexpr auto kSecretWords =
    std::to_array<std::string_view>({"key", "pass", "pwd", "pw", "auth", "pat", "sig", "signature"});
constexpr auto kTokenPrefixes = std::to_array<std::string_view>(
    {"hf_", "sk-", "sk_live_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xoxb-", "xoxp-",
     "AKIA", "ASIA", "AIza", "eyJ", "nvapi-", "pypi-"});

bool is_alnum(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }
bool is_upper(char letter) { return std::isupper(static_cast<unsigned char>(letter)) != 0; }
bool is_name_letter(char letter) { return is_alnum(letter) || letter == '_' || letter == '-'; }

size_t name_end(std::string_view text, size_t from) {
  while (from < text.size() && is_name_letter(text[from])) ++from;
  return from;
}

size_t find_or_end(std::string_view text, std::string_view letters, size_t from) {
  return std::min(text.find_first_of(letters, from), text.size());
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char previous = '_';
  for (const char letter : name) {
    if (is_alnum(letter) && (!is_alnum(previous) || (is_upper(letter) && !is_upper(previous))))
      words.emplace_back();
    if (is_alnum(letter)) words.back() += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    previous = letter;
  }
  return words;
}

bool is_token(std::string_view word) {
  return std::ranges::any_of(kTokenPrefixes, [&](std::string_view prefix) {
    if (!word.starts_with(prefix) || word.size() < prefix.size() + kShortestTokenTail) return false;
    // Tokens are random, and names such as hf_hub_download_with_retry are not.
    const std::string_view tail = word.substr(prefix.size());
    return std::ranges::any_of(tail, is_upper) ||
           std::ranges::none_of(tail, [](char letter) { return letter == '_' || letter == '-'; });
  });
}

struct Span {
  size_t start = 0;
  size_t end = 0;
};

// What follows a secret's name: NAME=value, --name value, or a quoted literal after = or a colon.
// `token = logits.argmax()` is code, and stays.
Span assigned_value(std::string_view text, std::string_view name, size_t at) {
  const auto skip = [&](std::string_view letters) {
    at = std::min(text.find_first_not_of(letters, at), text.size());
  };
  const bool is_option = name.starts_with("--") && text.substr(at).starts_with(' ');
  const bool is_tight = text.substr(at).starts_with('=');
  if (!is_option) {
    skip("\"'] ");
    if (at == text.size() || (text[at] != '=' && text[at] != ':')) return {};
    ++at;
  }
  skip(" ");
  if (at == text.size()) return {};
  if (text[at] == '"' || text[at] == '\'') return {at + 1, find_or_end(text, text.substr(at, 1), at + 1)};
  const size_t end = find_or_end(text, " \t\n&;,)\"'", at);
  const bool is_code =
      text.substr(at, end - at).find_first_of("([=") != std::string_view::npos && text[end - 1] != '=';
  return (is_tight || is_option) && !is_code ? Span{at, end} : Span{};
}

// The secret that begins with, or follows, the word at [start, end).
Span secret_at(std::string_view text, size_t start, size_t end) {
  const std::string_view word = text.substr(start, end - start);
  if (is_token(word)) {
    while (word.starts_with("eyJ") && text.substr(end).starts_with('.')) end = name_end(text, end + 1);
    return {start, end};
  }
  if (text.substr(end).starts_with("://")) {
    const size_t host = end + 3;
    const size_t at = text.substr(host, find_or_end(text, "/ \t\n\"'", host) - host).rfind('@');
    return at == std::string_view::npos ? Span{} : Span{host, host + at};
  }
  if (word == "Bearer" && text.substr(end).starts_with(' '))
    return {end + 1, find_or_end(text, " \t\n\"'", end + 1)};
  return names_a_secret(word) ? assigned_value(text, word, end) : Span{};
}

}  // namespace

bool names_a_secret(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (words.empty()) return false;
  const std::string& last = words.back();
  if (std::ranges::any_of(kSecretEndings, [&](std::string_view ending) { return last.ends_with(ending); }))
    return true;
  if (std::ranges::count(words, "secret") + std::ranges::count(words, "password") > 0) return true;
  return std::ranges::count(kSecretWords, last) > 0 && name != "PWD";
}

SecretMask::SecretMask(const std::vector<std::string>& variables, const std::vector<std::string>& arguments) {
  const auto learn = [this](std::string_view name, std::string_view value) {
    // A path only says where a secret is kept.
    if (names_a_secret(name) && value.size() >= kShortestValue && !value.starts_with('/'))
      values_.emplace_back(value);
  };
  for (const auto* list : {&variables, &arguments}) {
    for (const std::string_view entry : *list) {
      const size_t equals = entry.find('=');
      if (equals != std::string_view::npos && entry.find(' ') > equals)
        learn(entry.substr(0, equals), entry.substr(equals + 1));
    }
  }
  for (size_t index = 1; index < arguments.size(); ++index) {
    if (is_secret_option(arguments[index - 1], arguments[index]))
      learn(arguments[index - 1], arguments[index]);
  }
  std::ranges::sort(values_, std::greater{}, &std::string::size);
}

bool is_secret_option(std::string_view option, std::string_view next) {
  return option.starts_with('-') && option.find('=') == std::string_view::npos && !next.starts_with("--") &&
         names_a_secret(option);
}

std::string SecretMask::apply(std::string_view text) const {
  std::string known(text);
  for (const std::string& value : values_) {
    for (size_t at = known.find(value); at != std::string::npos; at = known.find(value, at + kMask.size())) {
      known.replace(at, value.size(), kMask);
    }
  }
  std::string masked;
  size_t copied = 0;
  for (size_t start = 0; start < known.size();) {
    const size_t end = name_end(known, start);
    const Span secret = end > start ? secret_at(known, start, end) : Span{};
    if (secret.end > secret.start) {
      masked.append(known, copied, secret.start - copied).append(kMask);
      copied = secret.end;
    }
    start = std::max({start + 1, end, secret.end});
  }
  return masked.append(known, copied);
}

}  // namespace gpuwhy
