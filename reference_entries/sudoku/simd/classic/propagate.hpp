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

template <class Boxes>
Boxes if_single(Boxes digits) {
  if constexpr (Boxes::counts_cheaply) return digits & equal(digits.count(), Boxes::all(1));
  return digits & equal(but_lowest(digits), Boxes::all(0));
}

// A triad must hold a digit that is one of its squares' last candidate, or that has no other place
// in the line or in the box. The other triads of the line and the box then may not: that is the
// naked single and both kinds of locked candidate.
template <Line line, class Boxes>
Triads<Boxes> examine(const Grid<Boxes>& grid, const Grid<Boxes>& singles) {
  const auto in_triad = [](const Grid<Boxes>& of, int i) {
    return of.at[place<line>(i, 0)] | of.at[place<line>(i, 1)] | of.at[place<line>(i, 2)];
  };
  const Boxes possible[3] = {in_triad(grid, 0), in_triad(grid, 1), in_triad(grid, 2)};
  Triads<Boxes> triads;
  Boxes* const optional = triads.optional;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Boxes rest_of_line = along<line, 1>(possible[i]) | along<line, 2>(possible[i]);
    const Boxes rest_of_box = possible[(i + 1) % 3] | possible[(i + 2) % 3];
    Boxes held = in_triad(singles, i);
    // A triad holds exactly three digits. So with three candidates it holds them all...
    if constexpr (Boxes::counts_cheaply) {
      held = held | (possible[i] & equal(possible[i].count(), Boxes::all(3)));
    }
    optional[i] = rest_of_line & rest_of_box & ~held;
  }
  triads.consistent = Boxes::all(all_digits);
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    Boxes allowed = along<line, 1>(optional[i]) & along<line, 2>(optional[i]) &
                    optional[(i + 1) % 3] & optional[(i + 2) % 3];
    triads.consistent = triads.consistent & (allowed | optional[i]);
    // ...and once bound to three, it has room for no other.
    if constexpr (Boxes::counts_cheaply) {
      allowed = allowed & ~(optional[i] & equal(optional[i].count(), Boxes::all(6)));
    }
    triads.allowed[i] = allowed;
  }
  return triads;
}

// Applies every rule to every square until nothing changes. False if there is no solution.
template <class Boxes>
bool propagate(Grid<Boxes>& grid) {
  // Candidates only ever go, so a box is unchanged exactly if its sum is.
  Boxes last_sum = Boxes::all(0);
#pragma GCC unroll 9
  for (const Boxes& square : grid.at) last_sum = last_sum + square;
  for (;;) {
    Grid<Boxes> singles;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) singles.at[i] = if_single(grid.at[i]);
    const Triads<Boxes> rows = examine<Line::row>(grid, singles);
    const Triads<Boxes> columns = examine<Line::column>(grid, singles);
    Boxes sum = Boxes::all(0), least = Boxes::all(all_digits);
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) {
      // A digit that both of a square's triads must hold goes in that square: the hidden single.
      const Boxes optional = rows.optional[i / 3] | columns.optional[i % 3];
      const Boxes kept = ~optional | equal(optional, Boxes::all(all_digits));
      grid.at[i] = grid.at[i] & rows.allowed[i / 3] & columns.allowed[i % 3] & kept;
      sum = sum + grid.at[i];
      least = min(least, grid.at[i]);
    }
    if (any(~(rows.consistent & columns.consistent) | equal(least, Boxes::all(0)))) return false;
    if (!(sum ^ last_sum).meets(Boxes::all(-1))) return true;
    last_sum = sum;
  }
}

}  // namespace classic
