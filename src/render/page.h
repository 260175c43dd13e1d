#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gpuwhy::render {

struct Style {
  int columns = 100;
  bool colour = false;
  bool unicode = true;
};

enum class Ink : uint8_t { kPlain, kBold, kDim, kRed, kYellow, kGreen, kCyan };

// The text with nothing in it that a terminal would obey: control characters and direction marks are spelled
// out.
std::string printable(std::string_view text);
// In columns. East Asian characters take two.
int width_of(std::string_view text);
// Cut to the width, with "..." where something is missing.
std::string shortened(std::string_view text, int columns);

// Text for a terminal, folded to its width. All that is added goes through printable().
class Page {
 public:
  explicit Page(const Style& style) : style_(style) {}

  // Starts a line. What does not fit goes on in lines indented by `hang` columns.
  Page& line(int hang = 0);
  // Adds text as it is, spaces and all.
  Page& put(std::string_view text, Ink ink = Ink::kPlain);
  // Adds text that may be folded at its spaces. A newline in it starts a new line. Words are never cut, so
  // that paths and commands can be copied.
  Page& prose(std::string_view text, Ink ink = Ink::kPlain);
  Page& pad_to(int column);

  [[nodiscard]] int room() const { return style_.columns - column_; }
  [[nodiscard]] const Style& style() const { return style_; }
  [[nodiscard]] std::string text() const { return text_ + "\n"; }

 private:
  void fold();

  Style style_;
  std::string text_;
  bool started_ = false;
  int column_ = 0;
  int hang_ = 0;
};

}  // namespace gpuwhy::render
