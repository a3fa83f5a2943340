#include "challenges/exact-cover/call.hpp"
#include "challenges/exact-cover/checks.hpp"
#include "challenges/exact-cover/classics.hpp"
#include "challenges/exact-cover/reader.hpp"
#include "scramblers/exact-cover/families.hpp"
#include "scramblers/exact-cover/packing.hpp"

namespace pb::exact_cover {
namespace {

// Shuffled, so that an entry has to find the structure for itself.
CallPtr to_count(const Instance& instance, Random& random,
                 std::optional<std::int64_t> solutions = std::nullopt) {
  Instance disguised = shuffled(instance, random);
  return make_call({std::move(disguised)}, {.quota = {0, random.below(4)}, .solutions = solutions});
}

CallPtr small(Random& random) {
  const Instance instance = random_instance(
      {.primary = 12, .shortest = 2, .longest = 4, .planted = 1, .noise = 4}, random);
  return make_call({shuffled(instance, random)}, {});
}

// Holes in unequal numbers of black and white squares leave no tiling.
CallPtr holed_board(Random& random, Board board, int black_holes, int white_holes) {
  board.punch(random, black_holes, 0);
  board.punch(random, white_holes, 1);
  return to_count(dominoes(board), random, domino_tilings(board));
}

CallPtr unsolvable(Random& random) {
  // Langford's problem has no solution for 4k + 1 or 4k + 2 pairs.
  if (random.below(2) == 0) return to_count(thinned(langford(9), 26, random), random);
  return holed_board(random, {6, 6}, 2, 0);
}

CallPtr stopped_early(Random& random) {
  Instance instance = shuffled(thinned(queens(12), 12, random), random);
  const std::int64_t limit = 30 + random.below(20);
  return make_call({std::move(instance)}, {{limit, limit}});
}

CallSuite mixed_suite() {
  return {
      .name = "mixed",
      .summary = "small packings, queens, Langford pairs and random instances, some unsolvable",
      .families = {{"packing", [](Random& r) { return to_count(planted_packing(r, 3, 3), r); }},
                   {"dominoes",
                    [](Random& r) {
                      return holed_board(r, {6, 7}, 2, 2);
                    }},
                   {"queens", [](Random& r) { return to_count(thinned(queens(9), 6, r), r); }},
                   {"langford", [](Random& r) { return to_count(thinned(langford(8), 4, r), r); }},
                   {"planted",
                    [](Random& r) {
                      constexpr RandomShape shape{36, 6, 0, 3, 5, 3, 110};
                      return to_count(random_instance(shape, r), r);
                    }},
                   {"unsolvable", unsolvable},
                   {"first-few", stopped_early}},
      .most_mixes = 4,
      .gate_mixes = 8,
      .checks = plain_checks};
}

CallSuite colours_suite() {
  return {.name = "colours",
          .summary = "word squares, matching tiles, graph colourings and random coloured instances",
          .families = {{"words", [](Random& r) { return to_count(word_squares(r, 3, 5, 18), r); }},
                       {"tiles", [](Random& r) { return to_count(matching_tiles(r, 2, 4, 9), r); }},
                       {"graphs",
                        [](Random& r) { return to_count(graph_colourings(r, 18, 30, 3), r); }},
                       {"planted",
                        [](Random& r) {
                          constexpr RandomShape shape{21, 10, 3, 2, 3, 4, 55};
                          return to_count(random_instance(shape, r), r);
                        }}},
          .most_mixes = 4,
          .gate_mixes = 8,
          .checks = colour_checks};
}

CallSuite large_suite() {
  return {
      .name = "large",
      .summary = "the classic puzzles at full size, and chains thousands of options deep",
      .families = {{"pentominoes", thinned_classic([] { return pentomino_rectangle(4, 15); }, 4)},
                   {"soma", thinned_classic(soma_cube, 12)},
                   {"queens", thinned_classic([] { return queens(12); }, 30)},
                   {"langford", thinned_classic([] { return langford(11); }, 30)},
                   {"dominoes",
                    [](Random& r) {
                      return holed_board(r, {8, 8}, 2, 2);
                    }},
                   {"chain",
                    [](Random& r) { return to_count(forced_chain(2000 + r.below(500), r), r); }}},
      .checks = size_checks};
}

}  // namespace

const Challenge& challenge() {
  static const std::unique_ptr<Challenge> instance =
      make_challenge({.name = "exact-cover",
                      .summary = "Count the ways to cover every item exactly once",
                      .function = "SolveExactCover",
                      .tuned_entry = "exact-cover-hybrid",
                      .is_search = true,
                      .suites = {mixed_suite(), colours_suite(), large_suite()},
                      .small = small,
                      .checks = plain_checks,
                      .read = read_calls});
  return *instance;
}

}  // namespace pb::exact_cover
