#include "model/secrets.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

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
bool is_lower(char letter) { return std::islower(static_cast<unsigned char>(letter)) != 0; }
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

// Finds the secrets in one text, which is a line of code or else a command's word, a path or a message.
class Finder {
 public:
  Finder(std::string_view text, bool is_code) : text_(text), is_code_(is_code) {}

  // The secret that begins with, or follows, the word at [start, end). Words must come in order.
  Span secret_at(size_t start, size_t end) {
    const std::string_view word = text_.substr(start, end - start);
    if (is_token(word)) {
      while (word.starts_with("eyJ") && follows(end, ".")) end = name_end(text_, end + 1);
      return {start, end};
    }
    if (follows(end, "://")) {
      const size_t host = end + 3;
      const size_t at = text_.substr(host, find_or_end(text_, "/ \t\n\"'", host) - host).rfind('@');
      return at == std::string_view::npos ? Span{} : Span{host, host + at};
    }
    if (word == "Bearer" && follows(end, " ")) return {end + 1, find_or_end(text_, " \t\n\"'", end + 1)};
    if (!names_a_secret(word)) return {};
    const Span literal = assigned_literal(word, end);
    // `token = logits.argmax()` and `attend(key=k)` are code, and stay.
    return literal.end > literal.start || !is_plain_text(start) ? literal : bare_value(word, end);
  }

 private:
  [[nodiscard]] bool follows(size_t at, std::string_view what) const {
    return text_.substr(at).starts_with(what);
  }
  [[nodiscard]] size_t skip(size_t at, std::string_view letters) const {
    return std::min(text_.find_first_not_of(letters, at), text_.size());
  }

  // In code, only what lies in quotes or in a comment.
  bool is_plain_text(size_t at) {
    for (; is_code_ && scanned_ < at; ++scanned_) {
      const char letter = text_[scanned_];
      if (quote_ == 0 && (letter == '#' || follows(scanned_, "//"))) is_code_ = false;
      if (letter == quote_) {
        quote_ = 0;
      } else if (quote_ == 0 && (letter == '"' || letter == '\'')) {
        quote_ = letter;
      }
    }
    return !is_code_ || quote_ != 0;
  }

  // NAME = "...", "NAME": "...", env["NAME"] = "...", setenv("NAME", "..."), NAME: str = b"..." or --name
  // "..."
  [[nodiscard]] Span assigned_literal(std::string_view name, size_t at) const {
    const bool quoted = follows(at, "\"") || follows(at, "'");
    if (!name.starts_with("--") || !follows(at, " ")) {
      at = skip(at + (quoted ? 1 : 0), "[] ");
      if (follows(at, ": str")) at = skip(name_end(text_, at + 2), " ");
      // In a list of columns, the next name is not the value of this one.
      const bool is_variable = quoted && std::ranges::none_of(name, is_lower);
      if (!follows(at, "=") && !follows(at, ":") && !(is_variable && follows(at, ","))) return {};
      ++at;
    }
    at = skip(at, " ");
    const bool pair = follows(at, "(");  // auth=("user", "password")
    at = skip(at + (pair ? 1 : 0), "bfru");
    if (!follows(at, "\"") && !follows(at, "'")) return {};
    if (pair) return {at, find_or_end(text_, ")", at)};
    return {at + 1, find_or_end(text_, text_.substr(at, 1), at + 1)};
  }

  // NAME=value, --name value, or a header's Name: value.
  [[nodiscard]] Span bare_value(std::string_view name, size_t at) const {
    const bool is_header = name.find('-', 2) != std::string_view::npos || name.ends_with("uthorization") ||
                           name.ends_with("ookie");
    if (is_header && follows(at, ":")) return {skip(at + 1, " "), find_or_end(text_, "\n\"'", at)};
    if (!follows(at, "=") && !(name.starts_with("--") && follows(at, " "))) return {};
    const size_t start = skip(at + 1, " ");
    if (follows(start, "=") || follows(start, "--")) return {};
    return {start, find_or_end(text_, " \t\n&;\"'", start)};
  }

  std::string_view text_;
  bool is_code_;
  size_t scanned_ = 0;
  char quote_ = 0;
};

bool is_secret_option(std::string_view option, std::string_view next) {
  if (option == "-u" || option == "--user")
    return next.find(':') != std::string_view::npos && next.find(' ') == std::string_view::npos;
  return option.starts_with('-') && option.find('=') == std::string_view::npos && !next.starts_with("--") &&
         names_a_secret(option);
}

// The value of NAME=value, where that names a secret.
std::string_view secret_value(std::string_view entry) {
  const size_t equals = entry.find('=');
  const bool assigns = equals != std::string_view::npos && entry.find(' ') > equals;
  return assigns && names_a_secret(entry.substr(0, equals)) ? entry.substr(equals + 1) : std::string_view();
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
    // `--sort-key kernel` and `--cache-key train` name ordinary words, which must stay elsewhere.
    const std::vector<std::string> words = words_of(name.substr(0, name.find('=')));
    const bool ordinary =
        !words.empty() && words.back() == "key" && value.size() < kShortestTokenTail &&
        std::ranges::all_of(value, [](char letter) { return is_lower(letter) || letter == '_'; });
    // A path only says where a secret is kept.
    if (value.size() >= kShortestValue && !value.starts_with('/') && !ordinary) values_.emplace_back(value);
  };
  for (const auto* list : {&variables, &arguments}) {
    for (const std::string_view entry : *list) learn(entry, secret_value(entry));
  }
  for (size_t index = 1; index < arguments.size(); ++index) {
    if (is_secret_option(arguments[index - 1], arguments[index]))
      learn(arguments[index - 1], arguments[index]);
  }
  std::ranges::sort(values_, std::greater{}, &std::string::size);
}

std::vector<std::string> SecretMask::apply_to_command(const std::vector<std::string>& command) const {
  std::vector<std::string> masked;
  masked.reserve(command.size());
  std::string_view previous;
  for (const std::string& word : command) {
    const bool whole = is_secret_option(std::exchange(previous, word), word);
    const size_t hidden = whole ? word.size() : secret_value(word).size();
    masked.push_back(hidden == 0 ? apply(word) : apply(word.substr(0, word.size() - hidden)).append(kMask));
  }
  return masked;
}

std::string SecretMask::mask(std::string_view text, bool is_code) const {
  std::string known(text);
  for (const std::string& value : values_) {
    for (size_t at = known.find(value); at != std::string::npos; at = known.find(value, at + kMask.size())) {
      known.replace(at, value.size(), kMask);
    }
  }
  Finder finder(known, is_code);
  std::string masked;
  size_t copied = 0;
  for (size_t start = 0; start < known.size();) {
    const size_t end = name_end(known, start);
    const Span secret = end > start ? finder.secret_at(start, end) : Span{};
    if (secret.end > secret.start) {
      masked.append(known, copied, secret.start - copied).append(kMask);
      copied = secret.end;
    }
    start = std::max({start + 1, end, secret.end});
  }
  return masked.append(known, copied);
}

}  // namespace gpuwhy
