#include "scramblers/sudoku/generator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "scramblers/sudoku/counter.hpp"

namespace pb::sudoku {
namespace {

using exact_cover::permutation;

// Each row is the one above it, shifted. That repeats, so it also fills grids that overlap.
Cells shifted_rows(const Layout& layout, Box box) {
  Cells cells;
  cells.reserve(layout.squares());
  for (const auto& [row, column] : layout.places()) {
    const std::uint32_t shift = row % box.rows * box.columns + row % layout.glyphs() / box.rows;
    cells.push_back(static_cast<std::uint8_t>((shift + column) % layout.glyphs() + 1));
  }
  return cells;
}

// A search from an empty grid often stalls if that is large. Placing a few glyphs anew does not.
Cells stirred(const Layout& layout, Cells cells, Random& random) {
  const std::uint32_t at_once = std::min(layout.glyphs(), 5U);
  const std::uint64_t steps = 400 * std::uint64_t{layout.squares()};
  for (std::uint32_t turn = 0; turn < 3 * layout.glyphs(); ++turn) {
    const std::vector<std::uint32_t> order = permutation(layout.glyphs(), random);
    Cells rest = cells;
    for (std::uint8_t& cell : rest) {
      if (order[cell - 1] < at_once) cell = 0;
    }
    cells = Reduction(layout, rest, &random).first_solution(steps).value_or(cells);
  }
  return cells;
}

// Where each row goes. Rows move within their band; bands move freely in one grid, and can only be
// mirrored where grids overlap.
std::vector<std::uint32_t> moved_lines(std::uint32_t lines, std::uint32_t band, bool bands_are_free,
                                       Random& random) {
  std::vector<std::uint32_t> bands(lines / band);
  std::iota(bands.begin(), bands.end(), 0U);
  if (bands_are_free) {
    random.shuffle(std::span(bands));
  } else if (random.below(2) == 0) {
    std::ranges::reverse(bands);
  }
  std::vector<std::uint32_t> to(lines);
  for (std::uint32_t line = 0; line < lines; ++line) {
    to[line] = bands[line / band] * band + line % band;
  }
  for (std::uint32_t line = 0; line < lines; line += band) {
    random.shuffle(std::span(to).subspan(line, band));
  }
  return to;
}

}  // namespace

std::optional<Cells> random_solution(const Layout& layout, Random& random) {
  constexpr std::uint32_t small_layout = 81;
  if (layout.box() && layout.squares() > small_layout) {
    return stirred(layout, disguised(layout, shifted_rows(layout, *layout.box()), random), random);
  }
  // Many short searches are safer than one long one.
  constexpr std::uint64_t all_steps = 400'000'000;
  std::uint64_t steps = 40 * std::uint64_t{layout.squares() + 1} * layout.glyphs();
  for (std::uint64_t spent = 0; spent < all_steps; spent += steps, steps += steps / 8) {
    std::optional<Cells> found;
    const Count count = Reduction(layout, Cells(layout.squares()), &random)
                            .count(1, steps, [&](const Cells& cells) { found = cells; });
    if (count.settled) return found;
  }
  return std::nullopt;
}

Puzzle dug(const Layout& layout, const Cells& solution, std::uint64_t steps, std::uint32_t most,
           Random& random) {
  Cells givens = solution;
  std::uint32_t gone = 0;
  for (const std::uint32_t square : permutation(layout.squares(), random)) {
    if (gone == most) break;
    givens[square] = 0;
    if (Reduction(layout, givens).count(2, steps) == Count{1}) {
      ++gone;
    } else {
      givens[square] = solution[square];
    }
  }
  return {std::move(givens), solution};
}

Cells disguised(const Layout& layout, const Cells& cells, Random& random) {
  const std::vector<std::uint32_t> glyphs = permutation(layout.glyphs(), random);
  Cells renamed = cells;
  for (std::uint8_t& cell : renamed) {
    if (cell != 0) cell = static_cast<std::uint8_t>(glyphs[cell - 1] + 1);
  }
  if (!layout.box()) return renamed;

  const Box box = *layout.box();
  const auto rows = moved_lines(layout.rows(), box.rows, layout.is_one_grid(), random);
  const auto columns = moved_lines(layout.columns(), box.columns, layout.is_one_grid(), random);
  const bool transposed = box.rows == box.columns && random.below(2) == 0;
  Cells moved(cells.size());
  for (std::uint32_t square = 0; square < layout.squares(); ++square) {
    Place to{rows[layout.places()[square].row], columns[layout.places()[square].column]};
    if (transposed) std::swap(to.row, to.column);
    moved[*layout.square_at(to)] = renamed[square];
  }
  return moved;
}

}  // namespace pb::sudoku
