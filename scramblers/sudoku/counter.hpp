#pragma once

// The referee's own search: a reduction to exact cover, which the referee of that challenge counts.

#include <functional>

#include "scramblers/count.hpp"
#include "scramblers/exact-cover/instance.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

// An item for each empty square, and for each glyph that a group still lacks. An option puts one
// glyph on one square. A short group need not get every glyph, so its items are secondary.
class Reduction {
 public:
  // The givens are legal. With `random`, solutions are found in a random order.
  Reduction(const Layout& layout, Cells givens, Random* random = nullptr);

  [[nodiscard]] const exact_cover::Instance& instance() const { return instance_; }

  // Stops at `limit` solutions unless that is 0, and gives up after `steps`.
  Count count(std::int64_t limit, std::uint64_t steps = UINT64_MAX,
              const std::function<void(const Cells&)>& visit = nullptr) const;

  // Nothing if there is none, or none was found in time.
  [[nodiscard]] std::optional<Cells> first_solution(std::uint64_t steps = UINT64_MAX) const;

 private:
  struct Move {
    std::uint32_t square;
    std::uint8_t glyph;
  };

  Cells givens_;
  std::vector<Move> moves_;  // one for each option
  exact_cover::Instance instance_;
};

}  // namespace pb::sudoku
