#include "model/encoding.h"

#include <array>
#include <bit>

namespace gpuwhy {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

bool is_surrogate(char32_t character) { return character >= 0xD800 && character <= 0xDFFF; }

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) {
    return static_cast<char32_t>((static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) * 256U) +
                                 static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]));
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t character = unit(at);
    if (character >= 0xD800 && character < 0xDC00 && at + 3 < bytes.size() && is_surrogate(unit(at + 2))) {
      at += 2;
      character = 0x10000 + ((character & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    append_character(text, is_surrogate(character) ? kReplacement : character);
  }
  return text;
}

// Windows-1252 is Latin-1 but for 0x80 to 0x9F.
char32_t from_windows(unsigned char byte) {
  constexpr std::u32string_view kHigh = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  return byte >= 0x80 && byte < 0xA0 ? kHigh[byte - 0x80U] : byte;
}

}  // namespace

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto more = static_cast<size_t>(std::countl_one(lead)) - 1;
  if (more < 1 || more > 3 || text.size() < more) return kReplacement;
  char32_t character = lead & (0x3FU >> more);
  for (const char next : text.substr(0, more)) {
    if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80) return kReplacement;
    character = (character << 6U) | (static_cast<unsigned char>(next) & 0x3FU);
  }
  constexpr std::array<char32_t, 3> kLeast{0x80, 0x800, 0x10000};
  if (character < kLeast.at(more - 1) || character > 0x10FFFF || is_surrogate(character)) return kReplacement;
  text.remove_prefix(more);
  return character;
}

char32_t take_any_character(std::string_view& text) {
  const std::string_view before = text;
  const char32_t character = take_character(text);
  const bool invalid = character == kReplacement && before.size() - text.size() == 1;
  return invalid ? from_windows(static_cast<unsigned char>(before.front())) : character;
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const unsigned more = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> more) | (character >> (6 * more)));
  for (unsigned left = more; left > 0; --left)
    text += static_cast<char>(0x80U | ((character >> (6 * (left - 1))) & 0x3FU));
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) append_character(text, take_any_character(bytes));
  return text;
}

}  // namespace gpuwhy
