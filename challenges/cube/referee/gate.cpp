#include "challenges/cube/referee/gate.hpp"

namespace pb::cube {
namespace {

void add_edge_cases(std::vector<Puzzle>& items, Random& random) {
  const auto add = [&](Puzzle puzzle) { items.push_back(std::move(puzzle)); };
  for (int i = 0; i < 3; ++i) add(Puzzle::scrambled({}));
  for (int number = 0; number < turn_count; ++number) {
    const Turn turn = turn_numbered(number);
    add(Puzzle::scrambled({turn}));
    if (turn.clockwise) add(Puzzle::scrambled({turn, turn}));
  }
  for (std::size_t length = 2; length <= 25; ++length) {
    for (int i = 0; i < 2; ++i) add(Puzzle::scrambled(random_scramble(random, length)));
  }
  add(Puzzle::solvable(superflip()));

  // The solvable cubes that look most like illegal ones: only spun, only moved, only one kind.
  for (int i = 0; i < 16; ++i) {
    const Pieces any = uniform_pieces(random);
    Pieces pieces;
    if (i % 4 == 0 || i % 4 == 2) pieces.twist = any.twist;
    if (i % 4 == 1 || i % 4 == 2) pieces.flip = any.flip;
    if (i % 4 == 3) pieces = {.corner = any.corner, .edge = any.edge};
    add(Puzzle::solvable(stickers_of(pieces)));
  }
}

void add_illegal_cases(std::vector<Puzzle>& items, Random& random) {
  for (const Damage& damage : all_damage()) {
    for (int i = 0; i < (damage.resticker != nullptr ? 24 : 10); ++i) {
      const bool near_solved = i % 3 == 0;
      Puzzle puzzle = Puzzle::unsolvable(near_solved ? solved : stickers_of(uniform_pieces(random)),
                                         damage, random);
      if (near_solved) puzzle.scramble.emplace();
      items.push_back(std::move(puzzle));
    }
  }
}

}  // namespace

std::vector<CasePtr> gate_cases(Random& random, const Rules& rules) {
  std::vector<CasePtr> cases;
  const auto add = [&](PbGroup group, Puzzle puzzle) {
    const std::shared_ptr<RefereeCase> made = make_case(std::move(puzzle), rules);
    made->group = group;
    cases.push_back(made);
  };
  // With a budget, each cube takes long, and every timed one is checked as closely as these.
  if (rules.budget_s == 0) {
    for (int i = 0; i < 200; ++i) add(PB_RANDOM_GROUP, Puzzle::uniform(random));
    for (int i = 0; i < 50; ++i) add(PB_UNWATCHED_GROUP, Puzzle::uniform(random));
  }
  std::vector<Puzzle> others;
  add_edge_cases(others, random);
  add_illegal_cases(others, random);
  for (Puzzle& puzzle : others) add(PB_EDGE_GROUP, std::move(puzzle));
  return cases;
}

}  // namespace pb::cube
