#include "challenges/cube/gate.hpp"

#include "challenges/cube/cases.hpp"

namespace pb::cube {
namespace {

// A fault on a watched, solvable cube explains the most, so those groups come first.
enum Group : std::uint8_t { random_group, edge_group, own_group, unwatched_group, illegal_group };

// An entry that fails one cube in 500 slips through this many about once in 3,000 runs.
constexpr int extra_random_cubes = 3800;

struct Item {
  Group group;
  Case puzzle;
};

void add_edge_cases(std::vector<Item>& items, Random& random) {
  const auto add = [&](Case puzzle) { items.push_back({edge_group, std::move(puzzle)}); };
  for (int i = 0; i < 3; ++i) add(Case::scrambled({}));
  for (int number = 0; number < turn_count; ++number) {
    const Turn turn = turn_numbered(number);
    add(Case::scrambled({turn}));
    if (turn.clockwise) add(Case::scrambled({turn, turn}));
  }
  for (std::size_t length = 2; length <= 25; ++length) {
    for (int i = 0; i < 2; ++i) add(Case::scrambled(random_scramble(random, length)));
  }
  add(Case::solvable(superflip()));

  // The solvable cubes that look most like illegal ones: only spun, only moved, only one kind.
  for (int i = 0; i < 16; ++i) {
    const Pieces any = uniform_pieces(random);
    Pieces pieces;
    if (i % 4 == 0 || i % 4 == 2) pieces.twist = any.twist;
    if (i % 4 == 1 || i % 4 == 2) pieces.flip = any.flip;
    if (i % 4 == 3) pieces = {.corner = any.corner, .edge = any.edge};
    add(Case::solvable(stickers_of(pieces)));
  }
}

void add_illegal_cases(std::vector<Item>& items, Random& random) {
  for (const Damage& damage : all_damage()) {
    for (int i = 0; i < (damage.resticker != nullptr ? 24 : 10); ++i) {
      const bool near_solved = i % 3 == 0;
      Case puzzle = Case::unsolvable(near_solved ? solved : stickers_of(uniform_pieces(random)),
                                     damage, random);
      if (near_solved) puzzle.scramble.emplace();
      items.push_back({illegal_group, std::move(puzzle)});
    }
  }
}

}  // namespace

Gate make_gate(std::uint64_t seed, std::uint32_t move_limit, std::span<const Case> own) {
  Random random({seed, Purpose::gate});
  std::vector<Item> items;
  const auto add_uniform = [&](Group group, int count) {
    for (int i = 0; i < count; ++i) items.push_back({group, Case::uniform(random)});
  };

  add_uniform(random_group, 200);
  add_uniform(unwatched_group, 50);
  add_edge_cases(items, random);
  add_illegal_cases(items, random);
  for (const Case& puzzle : own) items.push_back({own_group, puzzle});
  // State left over from one kind of cube shows on the next. The first stays an ordinary one.
  random.shuffle(std::span(items).subspan(1));

  Gate gate{.groups = {"random", "edge", "cases", "unwatched", "illegal"},
            .required = items.size()};
  add_uniform(random_group, extra_random_cubes);

  std::vector<Case> cases;
  for (Item& item : items) {
    cases.push_back(std::move(item.puzzle));
    gate.steps.push_back(
        {item.group, item.group == unwatched_group ? Scrutiny::timed : Scrutiny::watched});
  }
  gate.cases = make_cases(std::move(cases), move_limit);
  return gate;
}

}  // namespace pb::cube
