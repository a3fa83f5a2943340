// The bitset search, for problems with few primary items.
//
// It is a depth-first search whose nodes are batches of states. A batch goes through each kernel in
// turn, so the processor overlaps the work on many states and has no branch to guess. Equal states
// in a batch are merged, and carry the number of paths that lead to them. The wider the batches,
// the nearer this comes to solving each subproblem once.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels.hpp"
#include "level.hpp"
#include "matrix.hpp"
#include "merger.hpp"
#include "problem.hpp"
#include "tally.hpp"

namespace hybrid {

class Sweep {
 public:
  static bool suits(size_t items, size_t options) {
    return items <= max_items && options <= max_options;
  }

  // Tallies the ways to cover the `open` primary items that `path` leaves, using `options`, each
  // worth `ways` solutions. Returns false, having done nothing, if the bitsets would be too large.
  bool run(const Problem& problem, std::span<const uint32_t> options, uint32_t open, Path& path,
           uint64_t ways, Tally& tally);

 private:
  static constexpr size_t max_options = 16384;
  static constexpr size_t max_matrices = 12;

  // What the finished states at one depth have led to.
  struct Yield {
    uint64_t states;
    uint64_t moves;
  };

  void start(Level& level, const Matrix& matrix, uint32_t depth, uint64_t paths);
  void descend(Level& level);
  size_t follow_together(Level& level, size_t first);
  void follow_narrowed(Level& level, uint32_t state);
  void play(const Level& parents, const Move* moves, size_t count, Level& level);
  void keep_solutions(const Level& level, uint32_t state);
  void release_large_levels();

  bool stopped() const { return abandoned_ || tally_->done(); }
  bool merging_pays() const;
  bool narrowing_pays(const Level& level, uint32_t state) const;
  size_t width(const Level& level) const;

  const Problem* problem_ = nullptr;
  std::span<const uint32_t> options_;
  Path* path_ = nullptr;
  uint64_t ways_ = 1;
  Tally* tally_ = nullptr;

  uint32_t max_depth_ = 0;
  bool has_copies_ = false;
  size_t first_width_ = 0;
  bool abandoned_ = false;
  uint64_t moves_ = 0;   // played
  uint64_t states_ = 0;  // gone on from
  uint64_t paths_ = 0;   // that those stood for
  std::array<Yield, max_items + 1> yields_{};

  // Both are stacks: a level or matrix is made from the one before it. A level covers an item or
  // starts a matrix, which bounds the recursion.
  std::array<Level, max_items + max_matrices> levels_;
  std::array<Matrix, max_matrices> matrices_;
  size_t levels_in_use_ = 0;
  Scratch<MoveSet> move_sets_;
  Merger merger_;
};

}  // namespace hybrid
