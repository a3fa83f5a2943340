#include "challenges/exact-cover/referee/drawing.hpp"

#include <algorithm>

#include "challenges/common/grid.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

Grid grid_of(const Puzzle& puzzle) {
  Grid grid{std::size_t{puzzle.instance.option_count()} + 1,
            std::size_t{puzzle.instance.item_count()} + 1};
  for (const std::string& name : puzzle.item_names) {
    grid.label_length = std::max(grid.label_length, display_width(name));
  }
  for (const std::string& label : puzzle.option_labels) {
    grid.first_length = std::max(grid.first_length, display_width(label));
  }
  return grid;
}

Frame first_frame(const Puzzle& puzzle, const Grid& grid) {
  const Instance& instance = puzzle.instance;
  Frame frame = grid.blank_frame("start");
  frame.fills[0] = tint::heading;
  for (std::uint32_t item = 0; item < instance.item_count(); ++item) {
    if (item < instance.primary) frame.fills[1 + item] = tint::heading;
    frame.labels[1 + item] = puzzle.item_name(item);
  }
  for (std::uint32_t option = 0; option < instance.option_count(); ++option) {
    const std::size_t row = (option + 1) * grid.columns;
    frame.fills[row] = tint::heading;
    frame.labels[row] = puzzle.option_name(option);
    for (const auto [item, colour] : instance.option(option)) {
      if (item >= instance.item_count()) {
        frame.fills[row] = tint::wrong;
        continue;
      }
      char& fill = frame.fills[row + 1 + item];
      const bool illegal = fill != tint::blank || (colour != 0 && item < instance.primary);
      fill = illegal ? tint::wrong : tint::given;
      if (colour != 0) frame.labels[row + 1 + item] = puzzle.colour_name(colour);
    }
  }
  return frame;
}

}  // namespace

Picture picture_of(const Puzzle& puzzle) {
  const Grid grid = grid_of(puzzle);
  if (!grid.is_drawable()) return {};
  return {grid.scene(), {first_frame(puzzle, grid)}};
}

std::vector<Frame> frames_of(const Puzzle& puzzle, std::span<const std::uint32_t> solution) {
  const Grid grid = grid_of(puzzle);
  if (!grid.is_drawable()) return {};
  std::vector<Frame> frames{first_frame(puzzle, grid)};
  for (const std::uint32_t option : solution) {
    if (grid.is_small()) frames.push_back(frames.back());
    Frame& frame = frames.back();
    frame.caption = grid.is_small() ? puzzle.option_name(option) : "solved";
    const std::size_t row = (option + 1) * grid.columns;
    frame.fills.replace(row, grid.columns, grid.columns, tint::faint);
    frame.fills[row] = tint::chosen;
    for (const Use& use : puzzle.instance.option(option)) {
      frame.fills[1 + use.item] = frame.fills[row + 1 + use.item] = tint::chosen;
    }
  }
  return frames;
}

}  // namespace pb::exact_cover
