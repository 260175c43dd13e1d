#include "agent/opencl/generators.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <span>

#include "agent/opencl/source_tokens.h"

namespace gpuwhy::agent::opencl {
namespace {

using namespace std::string_view_literals;
using Words = std::span<const std::string_view>;

constexpr std::array kGeneratorWords{"rand"sv,     "random"sv, "randn"sv,    "randu"sv,     "randf"sv,
                                     "randint"sv,  "frand"sv,  "urand"sv,    "drand"sv,     "prng"sv,
                                     "clrng"sv,    "lcg"sv,    "mwc"sv,      "philox"sv,    "threefry"sv,
                                     "xorshift"sv, "xorwow"sv, "xoshiro"sv,  "xoroshiro"sv, "splitmix"sv,
                                     "mersenne"sv, "ranlux"sv, "ranluxcl"sv, "tausworthe"sv};
// These also stand for round, range, preconditioned conjugate gradients, merge and time constants.
constexpr std::array kHintWords{"rnd"sv, "rng"sv, "pcg"sv, "mrg"sv, "taus"sv};
// Random accesses are a memory benchmark, and a random forest makes no numbers when it predicts.
constexpr std::array kOtherSenses{"access"sv, "read"sv, "write"sv, "gather"sv, "scatter"sv, "forest"sv};
constexpr std::array kStateWords{"state"sv,  "states"sv,  "seed"sv, "seeds"sv,
                                 "stream"sv, "streams"sv, "rng"sv};

// Multipliers of the well-known generators.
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
                                         "1403580"sv};
// These turn 32 random bits into a fraction, but so they do a fixed-point number.
constexpr std::array kHintConstants{"4294967296."sv, "4294967295."sv, "2.3283064"sv};
// The shifts of Marsaglia's xorshift generators.
constexpr std::array kGeneratorShifts{"<13>17<5"sv, "<13>7<17"sv, "<21>35<4"sv};
constexpr unsigned long long kLeastMultiplier = 10'000;

bool has_word(std::string_view name, Words wanted) {
  std::string words;
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_upper(name[i]) && is_lower(name[i - 1])) words += ' ';
    words += is_lower(lower(name[i])) ? lower(name[i]) : ' ';
  }
  for (std::string_view rest = words; !rest.empty();) {
    if (std::ranges::count(wanted, next_token(rest)) > 0) return true;
  }
  return false;
}

bool is_one_of(std::string_view token, Words constants) {
  std::string number(token);
  std::ranges::transform(number, number.begin(), lower);
  return std::ranges::any_of(constants, [&](std::string_view known) {
    const bool whole = known.find('.') == std::string_view::npos;
    return number.starts_with(known) &&
           (!whole || number.find_first_not_of("ul", known.size()) == std::string::npos);
  });
}

bool is_large_and_odd(std::string_view number) {
  const unsigned long long value = std::strtoull(std::string(number).c_str(), nullptr, 0);
  return number.find('.') == std::string_view::npos && value >= kLeastMultiplier && value % 2 == 1;
}

// Whether the element or member whose first `[` begins these tokens is given a new value by `=`.
bool is_assigned(Words tokens) {
  int depth = 0;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    depth += static_cast<int>(tokens[i] == "[") - static_cast<int>(tokens[i] == "]");
    if (depth == 0 && tokens[i] != "]" && tokens[i] != "." && !in_name(tokens[i][0]))
      return tokens[i] == "=" && tokens[i + 1] != "=";
  }
  return false;
}

bool is_read_and_written(std::string_view buffer, Words body) {
  bool read = false;
  bool written = false;
  for (size_t i = 0; i + 1 < body.size(); ++i) {
    if (body[i] == buffer && body[i + 1] == "[") (is_assigned(body.subspan(i + 1)) ? written : read) = true;
  }
  return read && written;
}

bool saves_state(Words function) {
  const auto body = std::ranges::find(function, "{");
  bool writable = false;
  for (auto token = function.begin(); token != body && token + 1 != body; ++token) {
    if (*token == "global" || *token == "__global")
      writable = token == function.begin() || token[-1] != "const";
    if (*token == "const" && token != function.begin() && token[-1] != "*") writable = false;
    if (token[1] != "," && token[1] != ")") continue;
    if (writable && (has_word(*token, kStateWords) || is_read_and_written(*token, {body, function.end()})))
      return true;
    writable = false;
  }
  return false;
}

// What is used must be defined first, so one pass finds the callers too.
struct Known {
  std::set<std::string_view> generators;
  std::set<std::string_view> stirrers;
};

// A function or a macro.
struct Definition {
  std::string_view name;
  std::vector<std::string_view> tokens;
  bool generates = false;
  bool hinted = false;
  bool stirred = false;
  bool has_seed = false;
  int xors = 0;
  int shifts = 0;
  std::string shift_widths;

  [[nodiscard]] std::string_view before(size_t count) const {
    return count > tokens.size() ? "" : tokens[tokens.size() - count];
  }

  void take(std::string_view token, const Known& known) {
    const std::string_view previous = before(1);
    generates =
        generates || known.generators.contains(token) || (token == "(" && names_a_generator(previous));
    hinted = hinted || (token == "(" && has_word(previous, kHintWords));
    stirred = stirred || known.stirrers.contains(token);
    has_seed = has_seed || token.starts_with("seed");
    xors += static_cast<int>(token == "^");
    shifts += static_cast<int>((token == "<" || token == ">") && token == previous);
    if (is_digit(token[0])) take_number(token);
    tokens.push_back(token);
  }

  void take_number(std::string_view number) {
    generates = generates || is_one_of(number, kGeneratorConstants);
    hinted = hinted || is_one_of(number, kHintConstants);
    stirred = stirred || ((before(1) == "*" || before(2) == "*") && is_large_and_odd(number));
    if ((before(1) == "<" || before(1) == ">") && before(1) == before(2))
      shift_widths.append(before(1)).append(number.substr(0, number.find_first_of("uU")));
  }

  // Whether it scrambles the bits of integers, as generators and hashes do.
  [[nodiscard]] bool stirs() const { return stirred || (xors >= 2 && shifts >= 2); }

  // By what it holds alone. A seed stirred by shifts and xors is a generator, whatever it is called.
  [[nodiscard]] bool holds_generator() const {
    const bool known_shifts = std::ranges::any_of(kGeneratorShifts, [&](std::string_view widths) {
      return shift_widths.find(widths) != std::string::npos;
    });
    return generates || (hinted && stirs()) || ((has_seed || known_shifts) && xors >= 3 && shifts >= 3);
  }
};

void read_directive(std::string_view& text, Known& known) {
  const bool defines = next_token(text) == "define";
  Definition macro{.name = defines ? next_token(text) : ""};
  macro.hinted = has_word(macro.name, kHintWords);
  for (std::string_view token = next_token(text); !token.empty() && token != "\n"; token = next_token(text)) {
    macro.take(token, known);
  }
  if (defines && macro.stirs()) known.stirrers.insert(macro.name);
  // Never by its name alone: a constant such as RAND_COUNT generates nothing.
  if (defines && macro.holds_generator()) known.generators.insert(macro.name);
}

}  // namespace

std::vector<Generator> find_generators(std::string_view source) {
  std::vector<Generator> found;
  Known known;
  Definition function;
  int braces = 0;
  int parentheses = 0;
  for (std::string_view token = next_token(source); !token.empty(); token = next_token(source)) {
    if (token == "\n") continue;
    if (token == "#") {
      read_directive(source, known);
      continue;
    }
    if (token == "(" && braces == 0 && parentheses == 0 && !function.before(1).starts_with("__attribute")) {
      function.name = function.before(1);
    }
    function.take(token, known);
    parentheses += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    braces += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (braces > 0 || (token != "}" && token != ";")) continue;
    if (!function.name.empty() && function.stirs()) known.stirrers.insert(function.name);
    if (!function.name.empty() && function.holds_generator()) {
      known.generators.insert(function.name);
      if (token == "}") found.push_back({std::string(function.name), saves_state(function.tokens)});
    }
    function = {};
    braces = parentheses = 0;
  }
  return found;
}

bool names_a_generator(std::string_view function) {
  return has_word(function, kGeneratorWords) && !has_word(function, kOtherSenses);
}

}  // namespace gpuwhy::agent::opencl
