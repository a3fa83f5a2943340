#include "challenges/exact-cover/referee/packing_drawing.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "challenges/common/grid.hpp"
#include "challenges/common/json.hpp"

namespace pb::exact_cover {
namespace {

// The first is for an empty square.
constexpr std::array piece_colours{"#ffffff", "#f4a6a0", "#f8c98a", "#f5ec8e", "#c3e58f",
                                   "#8fdcae", "#8fe0dc", "#94c6f2", "#b0aef5", "#d9a8ee",
                                   "#f2a9d2", "#cdb79e", "#c3c9d4"};

// In the order of their first squares.
std::vector<const Placement*> placements_in(const Packing& packing, Options solution) {
  std::vector<const Placement*> placed;
  for (const std::uint32_t option : solution) {
    if (const Placement* placement = packing.placed_by(option)) placed.push_back(placement);
  }
  std::ranges::sort(placed, {}, [](const Placement* each) { return each->squares[0]; });
  return placed;
}

Grid grid_around(const Packing& packing) {
  return {packing.board().back().first + std::size_t{1},
          std::ranges::max(packing.board(), {}, &Square::second).second + std::size_t{1}};
}

Frame empty_board(const Packing& packing) {
  return Grid{1, packing.board().size()}.blank_frame("start");
}

}  // namespace

std::string packed_text(const Packing& packing, Options solution) {
  const Grid grid = grid_around(packing);
  if (!grid.is_drawable()) return packed_json(packing, solution);
  std::vector<const Placement*> owners(packing.board().size());
  for (const Placement* placement : placements_in(packing, solution)) {
    for (const std::uint32_t square : placement->squares) owners[square] = placement;
  }
  const auto owner = [&](int row, int column) {
    const std::optional<std::uint32_t> place = packing.place_of({row, column});
    return place ? owners[*place] : nullptr;
  };
  std::vector<std::string> lines;
  for (int row = 0; row <= static_cast<int>(grid.rows); ++row) {
    std::string above;
    std::string beside;
    for (int column = 0; column <= static_cast<int>(grid.columns); ++column) {
      const Placement* const here = owner(row, column);
      const bool has_top = here != owner(row - 1, column);
      const bool has_left = here != owner(row, column - 1);
      const bool is_across = has_top || owner(row, column - 1) != owner(row - 1, column - 1);
      const bool is_upright = has_left || owner(row - 1, column) != owner(row - 1, column - 1);
      above += is_across && is_upright ? '+' : is_across ? '-' : is_upright ? '|' : ' ';
      above += has_top ? "---" : "   ";
      beside += fmt::format("{}{:^3.3}", has_left ? '|' : ' ',
                            here == nullptr ? "" : loggable(packing.pieces()[here->piece].name));
    }
    for (std::string* line : {&above, &beside})
      lines.push_back(line->erase(line->find_last_not_of(' ') + 1));
  }
  lines.pop_back();
  return joined(lines, "\n");
}

std::string packed_json(const Packing& packing, Options solution) {
  std::vector<std::string> pieces;
  for (const Placement* placement : placements_in(packing, solution)) {
    std::vector<std::string> squares;
    squares.reserve(placement->squares.size());
    for (const std::uint32_t square : placement->squares)
      squares.push_back(
          fmt::format("[{},{}]", packing.board()[square].first, packing.board()[square].second));
    pieces.push_back(json_object({{"piece", json_quoted(packing.pieces()[placement->piece].name)},
                                  {"squares", json_list(squares)}}));
  }
  return json_list(pieces);
}

Picture board_picture(const Packing& packing) {
  const Grid grid = grid_around(packing);
  if (!grid.is_drawable()) return {};
  Scene scene = grid.scene();
  scene.palette.assign(piece_colours.begin(), piece_colours.end());
  const std::vector<Scene::Shape> all = std::exchange(scene.shapes, {});
  for (const auto& [row, column] : packing.board()) {
    scene.shapes.push_back(
        {static_cast<std::uint32_t>(scene.shapes.size()), all[row * grid.columns + column].points});
  }
  return {std::move(scene), {empty_board(packing)}};
}

// A piece has a colour of its own, unless a copy beside it has that already.
std::vector<Frame> packed_frames(const Packing& packing, Options solution) {
  if (!grid_around(packing).is_drawable()) return {};
  constexpr std::string_view fills = "123456789abc";
  Frame frame = empty_board(packing);
  frame.caption = "solved";
  for (const Placement* placement : placements_in(packing, solution)) {
    std::set<char> beside;
    for (const std::uint32_t square : placement->squares) {
      for (int motion = 0; motion < 4; ++motion) {
        const auto [down, across] = moved({0, 1}, motion);
        const auto [row, column] = packing.board()[square];
        if (const auto near = packing.place_of({row + down, column + across}))
          beside.insert(frame.fills[*near]);
      }
    }
    std::size_t colour = placement->piece;
    for (std::size_t tries = 1;
         tries < fills.size() && beside.contains(fills[colour % fills.size()]); ++tries)
      colour += 5;
    for (const std::uint32_t square : placement->squares) {
      frame.fills[square] = fills[colour % fills.size()];
      frame.labels[square] = packing.pieces()[placement->piece].name;
    }
  }
  return {empty_board(packing), std::move(frame)};
}

}  // namespace pb::exact_cover
