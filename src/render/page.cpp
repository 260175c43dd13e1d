#include "render/page.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/encoding.h"
#include "model/text.h"

namespace gpuwhy::render {
namespace {

constexpr std::array<std::string_view, 7> kInkCodes{"", "1", "2", "1;31", "1;33", "1;32", "36"};

bool within(char32_t character, char32_t first, char32_t last) {
  return character >= first && character <= last;
}

int character_width(char32_t character) {
  if (within(character, 0x300, 0x36F)) return 0;
  const bool wide = within(character, 0x1100, 0x115F) || within(character, 0x2E80, 0xA4CF) ||
                    within(character, 0xAC00, 0xD7A3) || within(character, 0xF900, 0xFAFF) ||
                    within(character, 0xFF00, 0xFF60) || within(character, 0x1F300, 0x3FFFD);
  return wide ? 2 : 1;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '\t') {
      safe += ' ';
    } else if (character < 0x20 || within(character, 0x7F, 0x9F)) {
      safe += text::format("\\x{:02x}", static_cast<uint32_t>(character));
    } else if (within(character, 0x2028, 0x202E) || within(character, 0x2066, 0x2069)) {
      safe += text::format("\\u{:04x}", static_cast<uint32_t>(character));
    } else {
      append_character(safe, character);
    }
  }
  return safe;
}

int width_of(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += character_width(take_character(text));
  return width;
}

std::string shortened(std::string_view text, int columns) {
  std::string safe = printable(text);
  if (width_of(safe) <= columns) return safe;
  std::string kept;
  int width = 3;
  for (std::string_view rest = safe; !rest.empty();) {
    const char32_t character = take_character(rest);
    width += character_width(character);
    if (width > columns) break;
    append_character(kept, character);
  }
  return kept + "...";
}

Page& Page::line(int hang) {
  text_.erase(text_.find_last_not_of(' ') + 1);
  if (started_) text_ += '\n';
  started_ = true;
  column_ = 0;
  hang_ = hang;
  return *this;
}

Page& Page::put(std::string_view text, Ink ink) {
  const std::string safe = printable(text);
  column_ += width_of(safe);
  const bool inked = style_.colour && ink != Ink::kPlain && !safe.empty();
  text_ += inked ? text::format("\x1b[{}m{}\x1b[0m", kInkCodes.at(static_cast<size_t>(ink)), safe) : safe;
  return *this;
}

Page& Page::prose(std::string_view text, Ink ink) {
  bool first_line = true;
  for (const std::string_view paragraph : text::split(text, '\n')) {
    if (!std::exchange(first_line, false)) fold();
    std::string run;
    bool first_word = true;
    for (const std::string_view word : text::split(paragraph, ' ')) {
      const std::string space = std::exchange(first_word, false) ? "" : " ";
      const int used = column_ + width_of(printable(run));
      if (!word.empty() && used > hang_ &&
          used + width_of(printable(space + std::string(word))) > style_.columns) {
        put(std::exchange(run, std::string(word)), ink);
        fold();
      } else {
        run += space + std::string(word);
      }
    }
    put(run, ink);
  }
  return *this;
}

Page& Page::pad_to(int column) {
  return put(std::string(static_cast<size_t>(std::max(0, column - column_)), ' '));
}

void Page::fold() { line(hang_).pad_to(hang_); }

}  // namespace gpuwhy::render
