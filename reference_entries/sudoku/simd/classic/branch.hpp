// The choice of a square to guess in.
//
// Each square gets a key, and the least key wins. Its low byte is the square's place, so no two are
// equal, and the winner is found again by a comparison instead of an index into the registers.
#pragma once

#include <cstdint>

#include "grid.hpp"

namespace classic {

constexpr uint16_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// The penalty must be below 127. A solved square, or a spare lane, gets a key above any open one's.
template <class Boxes>
Boxes make_key(Boxes penalty, Boxes is_solved, int vector) {
  return (penalty << 8) | (is_solved & Boxes::all(0x7F00)) | Boxes::load(lane_numbers) |
         Boxes::all(16 * vector);
}

// Whether no square has more than two candidates.
template <class Boxes>
bool has_only_pairs(const Grid<Boxes>& grid) {
  Boxes thirds = Boxes::all(0);
#pragma GCC unroll 9
  for (const Boxes& square : grid.at) thirds = thirds | but_lowest(but_lowest(square));
  return !any(thirds);
}

// Keys for when any open square will do.
template <class Boxes>
Grid<Boxes> rank_by_place(const Grid<Boxes>& grid) {
  Grid<Boxes> keys;
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    keys.at[i] = make_key(Boxes::all(0), is_empty(but_lowest(grid.at[i])), i);
  }
  return keys;
}

// The sum of the values in triad `i`.
template <Line line, class Boxes>
Boxes triad_sum(const Grid<Boxes>& grid, int i) {
  return grid.at[place<line>(i, 0)] + grid.at[place<line>(i, 1)] + grid.at[place<line>(i, 2)];
}

// What lies in line with each triad, outside its box.
template <class Boxes>
struct Beyond {
  Boxes digits[3];
  Boxes solved[3];  // Minus the number of solved squares, as it is a sum of all-ones masks.
};

template <Line line, class Boxes>
Beyond<Boxes> look_beyond(const Grid<Boxes>& grid, const Grid<Boxes>& is_solved) {
  Beyond<Boxes> beyond;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Boxes solved = triad_sum<line>(is_solved, i);
    beyond.digits[i] = in_rest_of<line>(in_triad<line>(grid, i));
    beyond.solved[i] = along<line, 1>(solved) + along<line, 2>(solved);
  }
  return beyond;
}

// Keys that favour a guess which removes much on both of its sides. A square's penalty is:
//   32 for a third candidate, and 32 more for a fourth;
//    8 if a candidate is locked in one of its triads, as little is left to gain by placing that;
//    1 for each solved square in its row, column or box.
template <class Boxes>
Grid<Boxes> rank_by_promise(const Grid<Boxes>& grid) {
  Grid<Boxes> is_solved, keys;
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) is_solved.at[i] = is_empty(but_lowest(grid.at[i]));
  const Beyond<Boxes> rows = look_beyond<Line::row>(grid, is_solved);
  const Beyond<Boxes> columns = look_beyond<Line::column>(grid, is_solved);
  const Boxes solved_in_box = sum_of(is_solved);
  const auto if_any = [](Boxes digits, int cost) { return ~is_empty(digits) & Boxes::all(cost); };
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    const Boxes past_two = but_lowest(but_lowest(grid.at[i]));
    const Boxes locked = grid.at[i] & ~(rows.digits[i / 3] & columns.digits[i % 3]);
    const Boxes solved = solved_in_box + rows.solved[i / 3] + columns.solved[i % 3];
    const Boxes penalty =
        if_any(past_two, 32) + if_any(but_lowest(past_two), 32) + if_any(locked, 8) - solved;
    keys.at[i] = make_key(penalty, is_solved.at[i], i);
  }
  return keys;
}

// Splits the grid at its least key: `grid` keeps the lowest candidate, and `other` gets the rest.
template <class Boxes>
void guess(Grid<Boxes>& grid, const Grid<Boxes>& keys, Grid<Boxes>& other) {
  const Boxes best = Boxes::all(least_of(keys).least());
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    const Boxes chosen = equal(keys.at[i], best);
    const Boxes rest = but_lowest(grid.at[i]) & chosen;
    other.at[i] = (grid.at[i] & ~chosen) | rest;
    grid.at[i] = grid.at[i] ^ rest;
  }
}

}  // namespace classic
