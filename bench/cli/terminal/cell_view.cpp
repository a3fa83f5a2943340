#include "cli/terminal/cell_view.hpp"

#include <fmt/format.h>

namespace pb {
namespace {

// The nearest of the 6x6x6 colours that every terminal with 256 has.
int terminal_colour(const std::string& rgb) {
  int number = 0;
  for (const std::size_t at : {1, 3, 5}) {
    const int level = std::stoi(rgb.substr(at, 2), nullptr, 16);
    number = 6 * number + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
  }
  return 16 + number;
}

}  // namespace

std::string cell_view(const std::vector<std::vector<std::int64_t>>& rows, const Scene& scene,
                      const Frame& frame, bool colour) {
  std::string text;
  for (const std::vector<std::int64_t>& row : rows) {
    for (const std::int64_t cell : row) {
      const std::optional<std::size_t> fill =
          frame.colour_of(static_cast<std::size_t>(cell), scene);
      if (!fill) {
        text += colour ? "   " : " ";
      } else if (colour) {
        text += fmt::format("\x1b[38;5;16;48;5;{}m {} \x1b[0m",
                            terminal_colour(scene.palette[*fill]), frame.fills[cell]);
      } else {
        text += frame.fills[cell];
      }
    }
    text += '\n';
  }
  return text;
}

}  // namespace pb
