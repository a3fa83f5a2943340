// cube-thistlethwaite: walks downhill through four tables of exact distances, with no search.
#include <puzzlebench/entry.h>

#include "../common/entry.hpp"
#include "embedded.hpp"
#include "phases.hpp"

namespace thistlethwaite {
namespace {

// The distances are exact, so some move always gains as much as it costs.
Move downhill_move(const Phase& phase, const std::uint8_t* distances, const Cube& cube) {
  const int distance = distances[phase.index(cube)];
  for (const Move move : phase.moves.first(phase.moves.size() - 1))
    if (distances[phase.index(after(cube, move))] + move.quarters == distance) return move;
  return phase.moves.back();
}

// A phase may begin on the face where the last one ended, and R R R is R'.
void add_simplified(Plan& plan, Move move) {
  const auto clockwise_quarters = [](Turn turn) { return turn % 2 == 0 ? 1 : 3; };
  const auto clockwise = static_cast<Turn>(2 * face_of(move.turn));
  int quarters = move.quarters * clockwise_quarters(move.turn);
  while (plan.size() > 0 && face_of(plan[plan.size() - 1]) == face_of(move.turn)) {
    const Turn last = plan[plan.size() - 1];
    quarters += clockwise_quarters(last);
    plan.remove({last, 1});
  }
  quarters %= 4;
  plan.add(quarters == 3 ? Move{reverse(clockwise), 1}
                         : Move{clockwise, static_cast<std::uint8_t>(quarters)});
}

Plan descend(Cube cube) {
  Plan plan;
  const std::uint8_t* distances = embedded_tables;
  for (const Phase& phase : phases) {
    while (distances[phase.index(cube)] > 0) {
      const Move move = downhill_move(phase, distances, cube);
      cube = after(cube, move);
      add_simplified(plan, move);
    }
    distances += phase.table_size();
  }
  return plan;
}

}  // namespace
}  // namespace thistlethwaite

PB_EXPORT int EntrySetup() {
  cubies::page_in_tables();
  return 0;
}

cubies::Plan cubies::solve(const Cube& cube) { return thistlethwaite::descend(cube); }
