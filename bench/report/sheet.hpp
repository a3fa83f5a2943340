#pragma once

#include <span>
#include <string>
#include <string_view>

#include "record/picture.hpp"

namespace pb {

// What every page from `to_sheet` contains.
constexpr std::string_view sheet_mark = "<section class=\"puzzles\">";

struct SheetPuzzle {
  std::string about;
  Picture puzzle;  // its last frame is shown
  Picture answer;  // likewise, unless it has none
};

// A web page to print: the puzzles, and then their answers on paper of their own.
std::string to_sheet(const std::string& title, std::span<const SheetPuzzle> puzzles);

}  // namespace pb
