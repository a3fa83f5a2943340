#pragma once

// A grid of the numbers from 1 up, for people and for programs. 0 is an empty cell.

#include <span>
#include <string>

#include "challenges/common/definition.hpp"

namespace pb {

// The most cells that someone may ask for.
constexpr std::int64_t most_grid_cells = 25'000'000;

struct NumberGrid {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::span<const std::uint32_t> cells;  // may be empty, if all of them are

  // Throws UsageError if these sides make more than `most_grid_cells`.
  static void require_size(std::int64_t rows, std::int64_t columns, const TextFile& file,
                           const Line& line);

  [[nodiscard]] std::string boxed() const;
  [[nodiscard]] std::string json() const;

  // With these cells as givens.
  [[nodiscard]] Picture picture() const;

  // The numbers appearing one by one, or if there are many, all at once.
  [[nodiscard]] std::vector<Frame> frames(std::span<const std::uint32_t> givens = {}) const;

  // The grid as an entry left it, with one cell marked if that is given.
  [[nodiscard]] std::vector<Frame> faulty(std::optional<std::size_t> marked) const;
};

}  // namespace pb
