// Backtracking. Each step takes whichever has the fewest choices: the glyph for an empty square, or
// the square for a glyph that a full group still lacks.
#include <puzzlebench/sudoku.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

namespace {

// A set, with bit 0 for glyph 1.
using Glyphs = uint64_t;

Glyphs bit_of(uint8_t glyph) { return Glyphs{1} << (glyph - 1); }

uint8_t lowest_glyph(Glyphs glyphs) { return static_cast<uint8_t>(std::countr_zero(glyphs) + 1); }

struct Group {
  std::span<const uint32_t> squares;
  Glyphs used = 0;
};

// Every solution has exactly one of these glyphs in one of these squares.
struct Choice {
  std::span<const uint32_t> squares;
  Glyphs glyphs = 0;
  int ways = INT32_MAX;
};

class Search {
 public:
  Search(const SudokuLayout& layout, int64_t limit, uint8_t* kept, int64_t keep)
      : glyphs_(layout.glyphs),
        all_glyphs_(UINT64_MAX >> (64 - layout.glyphs)),
        groups_(layout.groups),
        groups_of_(layout.squares),
        grid_(layout.squares),
        limit_(limit == 0 ? INT64_MAX : limit),
        keep_(keep),
        kept_(kept) {
    for (uint32_t i = 0; i < layout.groups; ++i) {
      groups_[i].squares = {layout.group_squares + layout.group_start[i],
                            layout.group_squares + layout.group_start[i + 1]};
      for (const uint32_t square : groups_[i].squares) groups_of_[square].push_back(&groups_[i]);
    }
  }

  int64_t run(const uint8_t* givens) {
    for (uint32_t square = 0; square < grid_.size(); ++square) {
      const uint8_t given = givens[square];
      if (given == 0) {
        to_fill_.push_back(square);
        continue;
      }
      if (given > glyphs_ || !(candidates(square) & bit_of(given))) return PB_ILLEGAL;
      toggle(square, given);
    }
    search(to_fill_.size());
    return found_;
  }

 private:
  // A square that is filled has none.
  Glyphs candidates(uint32_t square) const {
    if (grid_[square] != 0) return 0;
    Glyphs glyphs = all_glyphs_;
    for (const Group* group : groups_of_[square]) glyphs &= ~group->used;
    return glyphs;
  }

  // Writes the glyph in an empty square, or rubs it out again.
  void toggle(uint32_t square, uint8_t glyph) {
    grid_[square] ^= glyph;
    for (Group* group : groups_of_[square]) group->used ^= bit_of(glyph);
  }

  // Improves on `best` with a glyph that the group lacks, if it can.
  void consider(const Group& group, Choice& best) const {
    if (group.squares.size() < glyphs_) return;  // a short group may go without
    std::array<uint8_t, 65> places{};
    for (const uint32_t square : group.squares) {
      for (Glyphs left = candidates(square); left; left &= left - 1) ++places[lowest_glyph(left)];
    }
    for (Glyphs left = all_glyphs_ & ~group.used; left; left &= left - 1) {
      const uint8_t glyph = lowest_glyph(left);
      if (places[glyph] < best.ways) best = {group.squares, bit_of(glyph), places[glyph]};
    }
  }

  Choice choose() const {
    Choice best;
    for (const uint32_t& square : to_fill_) {
      if (grid_[square] != 0) continue;
      const Glyphs glyphs = candidates(square);
      if (std::popcount(glyphs) < best.ways) best = {{&square, 1}, glyphs, std::popcount(glyphs)};
      if (best.ways <= 1) return best;
    }
    for (const Group& group : groups_) {
      consider(group, best);
      if (best.ways <= 1) return best;
    }
    return best;
  }

  void search(std::size_t empty) {
    if (empty == 0) {
      if (found_ < keep_) std::ranges::copy(grid_, kept_ + found_ * grid_.size());
      ++found_;
      return;
    }
    const Choice choice = choose();
    for (const uint32_t square : choice.squares) {
      Glyphs left = candidates(square) & choice.glyphs;
      for (; left && found_ < limit_; left &= left - 1) {
        toggle(square, lowest_glyph(left));
        search(empty - 1);
        toggle(square, lowest_glyph(left));
      }
    }
  }

  uint32_t glyphs_;
  Glyphs all_glyphs_;
  std::vector<Group> groups_;
  std::vector<std::vector<Group*>> groups_of_;  // by square
  std::vector<uint32_t> to_fill_;               // the squares without a given
  std::vector<uint8_t> grid_;
  int64_t found_ = 0, limit_, keep_;
  uint8_t* kept_;
};

}  // namespace

PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout, const uint8_t* givens, int64_t limit,
                              uint8_t* solutions, int64_t keep) {
  return Search(*layout, limit, solutions, keep).run(givens);
}
