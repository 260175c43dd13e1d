#include "agent/opencl/source_traits.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <sstream>

namespace gpuwhy::agent::opencl {
namespace {

using namespace std::string_view_literals;

constexpr std::array kGeneratorWords{"rand"sv,    "random"sv,   "randn"sv,     "randu"sv,     "randf"sv,
                                     "randint"sv, "frand"sv,    "urand"sv,     "drand"sv,     "rnd"sv,
                                     "rng"sv,     "prng"sv,     "clrng"sv,     "lcg"sv,       "pcg"sv,
                                     "mwc"sv,     "mrg"sv,      "philox"sv,    "threefry"sv,  "xorshift"sv,
                                     "xorwow"sv,  "xoshiro"sv,  "xoroshiro"sv, "splitmix"sv,  "mersenne"sv,
                                     "ranlux"sv,  "ranluxcl"sv, "taus"sv,      "tausworthe"sv};
// Random accesses are a memory benchmark, and a random forest makes no numbers when it predicts.
constexpr std::array kOtherSenses{"access"sv, "read"sv, "write"sv, "gather"sv, "scatter"sv, "forest"sv};
// Multipliers of the well-known generators, and the factors that turn 32 random bits into a fraction.
constexpr std::array kGeneratorConstants{"1664525"sv,
                                         "1103515245"sv,
                                         "22695477"sv,
                                         "6364136223846793005"sv,
                                         "747796405"sv,
                                         "16807"sv,
                                         "48271"sv,
                                         "69069"sv,
                                         "214013"sv,
                                         "25214903917"sv,
                                         "0x5deece66d"sv,
                                         "4294883355"sv,
                                         "0xd2511f53"sv,
                                         "0x9908b0df"sv,
                                         "0x2545f4914f6cdd1d"sv,
                                         "2685821657736338717"sv,
                                         "4294967296."sv,
                                         "4294967295."sv,
                                         "2.3283064"sv};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool in_name(char c) { return is_digit(c) || is_upper(c) || is_lower(c) || c == '_'; }
char lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_generator_constant(std::string_view token) {
  std::string number(token);
  std::ranges::transform(number, number.begin(), lower);
  return std::ranges::any_of(kGeneratorConstants, [&](std::string_view known) {
    const bool whole = known.find('.') == std::string_view::npos;
    return number.starts_with(known) &&
           (!whole || number.find_first_not_of("ul", known.size()) == std::string::npos);
  });
}

// Takes the next name, number or other character off the text, past blanks and comments. Newlines are tokens.
std::string_view next_token(std::string_view& text) {
  while (!text.empty()) {
    size_t skip = 0;
    if (text.starts_with("//")) skip = text.find('\n');
    if (text.starts_with("/*")) skip = std::min(text.find("*/", 2), text.size()) + 2;
    if (text.starts_with("\\\n")) skip = 2;
    if (text[0] == ' ' || text[0] == '\t' || text[0] == '\r') skip = 1;
    if (skip == 0) break;
    text.remove_prefix(std::min(skip, text.size()));
  }
  size_t length = std::min<size_t>(1, text.size());
  if (length > 0 && in_name(text[0])) {
    while (length < text.size() && (in_name(text[length]) || (is_digit(text[0]) && text[length] == '.')))
      ++length;
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

// A function or a macro.
struct Definition {
  std::string_view name;
  bool generates = false;
  bool has_seed = false;
  int xors = 0;
  int shifts = 0;
  std::string_view previous;

  // What is used must be defined first, so one pass finds the callers of generators too.
  void take(std::string_view token, const std::set<std::string_view>& generators) {
    generates = generates || generators.contains(token) ||
                (is_digit(token[0]) && is_generator_constant(token)) ||
                (token == "(" && names_a_generator(previous));
    has_seed = has_seed || token.starts_with("seed");
    xors += static_cast<int>(token == "^");
    shifts += static_cast<int>((token == "<" || token == ">") && token == previous);
    previous = token;
  }
  // A seed stirred by shifts and xors is a generator too, whatever it is called.
  [[nodiscard]] bool is_generator() const {
    return generates || names_a_generator(name) || (has_seed && xors >= 3 && shifts >= 3);
  }
};

void read_directive(std::string_view& text, std::set<std::string_view>& generators) {
  const bool defines = next_token(text) == "define";
  Definition macro{.name = defines ? next_token(text) : ""};
  for (std::string_view token = next_token(text); !token.empty() && token != "\n"; token = next_token(text)) {
    macro.take(token, generators);
  }
  // By what it holds alone: a constant such as RAND_COUNT generates nothing.
  if (defines && macro.generates) generators.insert(macro.name);
}

std::vector<std::string> find_generators(std::string_view text) {
  std::set<std::string_view> generators;
  Definition function;
  int braces = 0;
  int parentheses = 0;
  for (std::string_view token = next_token(text); !token.empty(); token = next_token(text)) {
    if (token == "\n") continue;
    if (token == "#") {
      read_directive(text, generators);
      continue;
    }
    if (token == "(" && braces == 0 && parentheses == 0 && !function.previous.starts_with("__attribute")) {
      function.name = function.previous;
    }
    function.take(token, generators);
    parentheses += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    braces += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (braces > 0 || (token != "}" && token != ";")) continue;
    if (!function.name.empty() && function.is_generator()) generators.insert(function.name);
    function = {};
    braces = parentheses = 0;
  }
  return {generators.begin(), generators.end()};
}

}  // namespace

SourceTraits read_source(std::string_view source) {
  // PyOpenCL ends each source that missed its cache with a unique line.
  source = source.substr(0, source.rfind("\n\n__constant int pyopencl_defeat_cache_"));
  return {std::hash<std::string_view>{}(source), hash_without_numbers(source), find_generators(source)};
}

uint64_t hash_without_numbers(std::string_view text) {
  std::string rest;
  for (std::string_view token = next_token(text); !token.empty(); token = next_token(text)) {
    if (!is_digit(token[0]) && token != "-") rest += token;
  }
  return std::hash<std::string>{}(rest);
}

bool names_a_generator(std::string_view function) {
  std::string words;
  for (size_t i = 0; i < function.size(); ++i) {
    if (i > 0 && is_upper(function[i]) && is_lower(function[i - 1])) words += ' ';
    words += is_lower(lower(function[i])) ? lower(function[i]) : ' ';
  }
  bool found = false;
  for (std::string_view rest = words; !rest.empty();) {
    const std::string_view word = next_token(rest);
    if (std::ranges::count(kOtherSenses, word) > 0) return false;
    found = found || std::ranges::count(kGeneratorWords, word) > 0;
  }
  return found;
}

bool turns_optimisation_off(std::string_view build_options) {
  std::istringstream options{std::string(build_options)};
  for (std::string option; options >> option;) {
    if (option == "-cl-opt-disable" || option == "-O0" || option == "-cl-nv-opt-level=0") return true;
  }
  return false;
}

}  // namespace gpuwhy::agent::opencl
