#include "solver.hpp"

#include <new>
#include <vector>

#include "board.hpp"
#include "encoding.hpp"
#include "endgame.hpp"
#include "pattern.hpp"
#include "search.hpp"
#include "shelf.hpp"
#include "tally.hpp"

namespace general {
namespace {

// The endgame takes over while solutions are dense: once there are a few, and as long as there is
// one for every so many conflicts. Its own dead ends count too, but are far cheaper.
constexpr uint64_t least_dense = 4;
constexpr uint64_t conflicts_per_solution = 4;
constexpr uint64_t dead_ends_per_conflict = 16;

class Solver {
 public:
  int64_t solve(const SudokuLayout& layout, const uint8_t* givens, int64_t limit,
                uint8_t* solutions, int64_t keep) {
    Tables& tables = shelf_.tables_for(layout);
    if (!board_.reset(tables.layout(), givens)) return PB_ILLEGAL;
    if (fill_from_pattern(layout, givens, limit, solutions, keep)) return limit;
    if (!board_.take_singles()) return 0;
    if (!board_.open().empty() && !board_.take_locked_candidates(tables.segments())) return 0;

    board_.set_aside_loose(loose_);
    Tally tally(board_, layout.squares, loose_, limit, solutions, keep);
    if (board_.open().empty()) {
      tally.add([](uint8_t*) {});
    } else {
      search(tables, tally);
    }
    return tally.count();
  }

 private:
  void search(Tables& tables, Tally& tally) {
    const Layout& layout = tables.layout();
    const Trail& trail = search_.trail();
    uint64_t dead_ends = 0;
    bool found = search_.find_first(encoding_.encode(layout, tables.segments(), board_));
    while (found) {
      if (trail.is_complete()) {
        tally.add([&](uint8_t* grid) { read_trail(grid); });
      } else if (encoding_.squares_tell_all(trail)) {
        grid_.assign(board_.grid(), board_.grid() + layout.squares);
        read_trail(grid_.data());
        dead_ends += endgame_.play(layout, {grid_, undecided_, candidates_}, tally);
      } else {
        found = search_.go_deeper();
        continue;
      }
      if (tally.done()) return;
      const uint64_t setbacks = search_.conflicts() + dead_ends / dead_ends_per_conflict;
      const bool is_dense = tally.additions() >= least_dense + setbacks / conflicts_per_solution;
      found = search_.find_next(is_dense ? Endgame::max_squares : 0);
    }
  }

  // Fills the squares that the trail has decided, and lists the others.
  void read_trail(uint8_t* grid) {
    undecided_.clear();
    candidates_.clear();
    for (const uint32_t square : board_.open()) {
      const Glyphs glyphs = encoding_.candidates(square, search_.trail());
      if (has_several(glyphs)) {
        undecided_.push_back(square);
        candidates_.push_back(glyphs);
      } else {
        grid[square] = lowest_glyph(glyphs);
      }
    }
  }

  Shelf shelf_;
  Board board_;
  std::vector<uint32_t> loose_;
  Encoding encoding_;
  Search search_;
  Endgame endgame_;
  std::vector<uint8_t> grid_;
  std::vector<uint32_t> undecided_;
  std::vector<Glyphs> candidates_;
};

}  // namespace

int64_t solve(const SudokuLayout& layout, const uint8_t* givens, int64_t limit, uint8_t* solutions,
              int64_t keep) {
  static Solver solver;
  try {
    return solver.solve(layout, givens, limit, solutions, keep);
  } catch (const std::bad_alloc&) {
    return PB_UNSUPPORTED;
  }
}

}  // namespace general
