#pragma once

// Kinds of instance other than packings. None is shuffled.

#include "scramblers/exact-cover/instance.hpp"

namespace pb::exact_cover {

// The diagonals are secondary items.
Instance queens(std::uint32_t side);

// Two of each number from 1 to `pairs` in a row, with k others between the two k's.
Instance langford(std::uint32_t pairs);

// Queens on a board where, from each row to the next, a few diagonals change places. So the
// solutions of one board say nothing of another's.
Instance crooked_queens(std::uint32_t side, Random& random);

// Langford's problem with gaps of random lengths, in a row from which a few places are missing.
// Either it has a solution, or the sum of its gaps has the wrong parity for one.
Instance spaced_pairs(std::uint32_t pairs, bool solvable, Random& random);

// The same without `count` of its options.
Instance thinned(const Instance& instance, std::uint32_t count, Random& random);

struct RandomShape {
  std::uint32_t primary = 0;
  std::uint32_t secondary = 0;
  std::uint32_t colours = 0;  // for the secondary items; with none, they are used once at most
  std::uint32_t shortest = 1;
  std::uint32_t longest = 1;  // primary items in an option
  std::uint32_t planted = 0;  // solutions
  std::uint32_t noise = 0;    // other options
};

Instance random_instance(const RandomShape& shape, Random& random);

// One solution, which takes `depth` options, among decoys that each fail at once.
Instance forced_chain(std::uint32_t depth, Random& random);

// These three need colours.

// Squares whose rows and columns are all different words of a random dictionary.
Instance word_squares(Random& random, std::uint32_t side, std::uint32_t letters,
                      std::uint32_t words);

// Square tiles, to be laid and turned so that touching edges match.
Instance matching_tiles(Random& random, std::uint32_t rows, std::uint32_t columns,
                        std::uint32_t colours);

// Colourings of a random graph in which neighbours differ. Each edge is a primary item.
Instance graph_colourings(Random& random, std::uint32_t vertices, std::uint32_t edges,
                          std::uint32_t colours);

}  // namespace pb::exact_cover
