#include "solver.hpp"

#include <new>
#include <vector>

#include "board.hpp"
#include "encoding.hpp"
#include "pattern.hpp"
#include "search.hpp"
#include "shelf.hpp"
#include "tally.hpp"

namespace general {
namespace {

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
      search(encoding_.encode(tables.layout(), tables.segments(), board_), tally);
    }
    return tally.count();
  }

 private:
  void search(const Formula& formula, Tally& tally) {
    for (bool found = search_.find_first(formula); found; found = search_.find_next()) {
      tally.add([&](uint8_t* grid) { encoding_.decode(board_, search_.trail(), grid); });
      if (tally.done()) return;
    }
  }

  Shelf shelf_;
  Board board_;
  std::vector<uint32_t> loose_;
  Encoding encoding_;
  Search search_;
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
