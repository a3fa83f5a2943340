#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace pb::spiral {

struct Mismatch {
  std::size_t cell;
  std::uint32_t expected;
};

// The first cell, in the spiral's own order, that does not have its number.
std::optional<Mismatch> first_mismatch(std::size_t rows, std::size_t columns,
                                       std::span<const std::uint32_t> cells);

}  // namespace pb::spiral
