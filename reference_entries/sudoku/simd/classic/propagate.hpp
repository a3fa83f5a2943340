// Deduction. Every rule is put in terms of the digits that a triad must hold.
#pragma once

#include "grid.hpp"

namespace classic {

// What is known of each box's three triads in one direction.
template <class Boxes>
struct Triads {
  Boxes optional[3];  // The digits that the triad is not bound to hold.
  Boxes allowed[3];   // The digits that it may hold.
  Boxes consistent;   // Lacks any digit that a triad both must and must not hold.
};

// A triad must hold a digit that is the last candidate of one of its squares, or that has no other
// place in the line or in the box. The other triads of the line and the box then may not. That is
// the naked single and both kinds of locked candidate.
template <Line line, class Boxes>
Triads<Boxes> examine(const Grid<Boxes>& grid) {
  Grid<Boxes> singles;
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) singles.at[i] = grid.at[i] & is_empty(but_lowest(grid.at[i]));
  Triads<Boxes> triads;
  auto& [optional, allowed, consistent] = triads;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Boxes in_box = in_triad<line>(grid, (i + 1) % 3) | in_triad<line>(grid, (i + 2) % 3);
    const Boxes in_line = in_rest_of<line>(in_triad<line>(grid, i));
    optional[i] = in_box & in_line & ~in_triad<line>(singles, i);
  }
  consistent = Boxes::all(all_digits);
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    allowed[i] = along<line, 1>(optional[i]) & along<line, 2>(optional[i]) & optional[(i + 1) % 3] &
                 optional[(i + 2) % 3];
    consistent = consistent & (allowed[i] | optional[i]);
  }
  return triads;
}

// Applies every rule to every square. False if that shows a contradiction.
template <class Boxes>
bool run_pass(Grid<Boxes>& grid) {
  // The columns see what the rows have just found, which saves about a fifth of the passes.
  const Triads<Boxes> rows = examine<Line::row>(grid);
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) grid.at[i] = grid.at[i] & rows.allowed[i / 3];
  const Triads<Boxes> columns = examine<Line::column>(grid);
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    // A digit that both of a square's triads must hold goes in that square: the hidden single.
    const Boxes optional = rows.optional[i / 3] | columns.optional[i % 3];
    const Boxes kept = ~optional | equal(optional, Boxes::all(all_digits));
    grid.at[i] = grid.at[i] & columns.allowed[i % 3] & kept;
  }
  return !any(~(rows.consistent & columns.consistent) | is_empty(least_of(grid)));
}

// Whether every row, column and box has all nine digits among its candidates.
template <class Boxes>
bool covers_every_group(const Grid<Boxes>& grid) {
  Boxes in_box = Boxes::all(0), in_every_line = Boxes::all(all_digits);
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Boxes row = in_triad<Line::row>(grid, i), column = in_triad<Line::column>(grid, i);
    in_box = in_box | row;
    in_every_line = in_every_line & (row | in_rest_of<Line::row>(row)) &
                    (column | in_rest_of<Line::column>(column));
  }
  return !any(~(in_box & in_every_line));
}

enum class Outcome { impossible, solved, stuck };

// Runs passes for as long as they change anything. A stuck grid has an open square.
template <class Boxes>
Outcome propagate(Grid<Boxes>& grid) {
  for (Boxes last_sum = sum_of(grid);;) {
    if (!run_pass(grid)) return Outcome::impossible;
    const Boxes sum = sum_of(grid);
    // Nine nonempty sets that add up to all_digits either are the nine digits or lack one of them.
    if (!any(~equal(sum, Boxes::all(all_digits)))) {
      return covers_every_group(grid) ? Outcome::solved : Outcome::impossible;
    }
    // Candidates only ever go, so a box is unchanged exactly if its sum is.
    if (!(sum ^ last_sum).meets(Boxes::all(-1))) return Outcome::stuck;
    last_sum = sum;
  }
}

}  // namespace classic
