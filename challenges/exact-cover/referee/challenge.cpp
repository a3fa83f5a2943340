#include "challenges/exact-cover/referee/case.hpp"
#include "challenges/exact-cover/referee/checks.hpp"
#include "challenges/exact-cover/referee/classics.hpp"
#include "challenges/exact-cover/referee/reader.hpp"
#include "scramblers/exact-cover/families.hpp"
#include "scramblers/exact-cover/packing.hpp"

namespace pb::exact_cover {
namespace {

// Shuffled, so that an entry has to find the structure for itself.
CasePtr to_count(const Instance& instance, Random& random,
                 std::optional<std::int64_t> solutions = std::nullopt) {
  Instance disguised = shuffled(instance, random);
  return make_case({std::move(disguised)}, {.quota = {0, random.below(4)}, .solutions = solutions});
}

CasePtr small(Random& random) {
  const Instance instance = random_instance(
      {.primary = 12, .shortest = 2, .longest = 4, .planted = 1, .noise = 4}, random);
  return make_case({shuffled(instance, random)}, {});
}

CasePtr holed_board(Random& random) {
  Board board{8, 8};
  board.punch(random, 2, 0);
  board.punch(random, 2, 1);
  return to_count(dominoes(board), random, domino_tilings(board));
}

// Four holes and a few walls. Unless two of the holes are black, there is no tiling.
CasePtr walled_board(Random& random, int black_holes) {
  Board board{6, 7};
  board.punch(random, black_holes, 0);
  board.punch(random, 4 - black_holes, 1);
  return to_count(thinned(dominoes(board), 3, random), random);
}

CasePtr row_of_pairs(Random& random, bool solvable) {
  return to_count(thinned(spaced_pairs(9, solvable, random), 3, random), random);
}

// These have the sizes of solvable cases, so that the size does not give the answer away.
CasePtr unsolvable(Random& random) {
  return random.below(2) == 0 ? row_of_pairs(random, false) : walled_board(random, 3);
}

CasePtr stopped_early(Random& random) {
  Instance instance = shuffled(thinned(crooked_queens(12, random), 12, random), random);
  const std::int64_t limit = 30 + random.below(20);
  return make_case({std::move(instance)}, {{limit, limit}});
}

// No case is part of a fixed puzzle, whose solutions an entry could ship and then only filter.
SuiteDefinition mixed_suite() {
  return {
      .name = "mixed",
      .families = {{"packing", [](Random& r) { return to_count(planted_packing(r, 3, 3), r); }},
                   {"dominoes", [](Random& r) { return walled_board(r, 2); }},
                   {"queens",
                    [](Random& r) { return to_count(thinned(crooked_queens(9, r), 12, r), r); }},
                   {"langford", [](Random& r) { return row_of_pairs(r, true); }},
                   {"planted",
                    [](Random& r) {
                      constexpr RandomShape shape{36, 6, 0, 3, 5, 3, 110};
                      return to_count(random_instance(shape, r), r);
                    }},
                   {"unsolvable", unsolvable},
                   {"first-few", stopped_early}},
      .slice_cycles = 4,
      .gate_cycles = 8,
      .checks = plain_checks};
}

SuiteDefinition colours_suite() {
  return {.name = "colours",
          .families = {{"words", [](Random& r) { return to_count(word_squares(r, 3, 5, 18), r); }},
                       {"tiles", [](Random& r) { return to_count(matching_tiles(r, 2, 4, 9), r); }},
                       {"graphs",
                        [](Random& r) { return to_count(graph_colourings(r, 18, 30, 3), r); }},
                       {"planted",
                        [](Random& r) {
                          constexpr RandomShape shape{21, 10, 3, 2, 3, 4, 55};
                          return to_count(random_instance(shape, r), r);
                        }}},
          .slice_cycles = 4,
          .gate_cycles = 8,
          .checks = colour_checks};
}

SuiteDefinition large_suite() {
  return {
      .name = "large",
      .families = {{"pentominoes", thinned_classic([] { return pentomino_rectangle(4, 15); }, 4)},
                   {"soma", thinned_classic(soma_cube, 12)},
                   {"queens", thinned_classic([] { return queens(12); }, 30)},
                   {"langford", thinned_classic([] { return langford(11); }, 30)},
                   {"dominoes", holed_board},
                   {"chain",
                    [](Random& r) { return to_count(forced_chain(2000 + r.below(500), r), r); }}},
      .checks = size_checks};
}

}  // namespace
}  // namespace pb::exact_cover

pb::Definition pb::definition() {
  using namespace exact_cover;
  return {.output = {"solutions"},
          .suites = {mixed_suite(), colours_suite(), large_suite()},
          .small = small,
          .checks = plain_checks,
          .read = read_cases};
}
