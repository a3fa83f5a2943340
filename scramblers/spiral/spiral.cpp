#include "scramblers/spiral/spiral.hpp"

#include <array>

namespace pb::spiral {

// The legs go right, down, left and up, and each is one shorter than the last that lay that way.
std::optional<Mismatch> first_mismatch(std::size_t rows, std::size_t columns,
                                       std::span<const std::uint32_t> cells) {
  const auto width = static_cast<std::ptrdiff_t>(columns);
  const std::array<std::ptrdiff_t, 4> strides{1, width, -1, -width};
  std::array lengths{columns, rows - 1};
  std::ptrdiff_t cell = -1;
  std::uint32_t number = 0;
  for (std::size_t leg = 0; lengths[leg % 2] > 0; --lengths[leg++ % 2]) {
    for (std::size_t step = 0; step < lengths[leg % 2]; ++step) {
      cell += strides[leg % 4];
      if (cells[cell] != ++number) return Mismatch{static_cast<std::size_t>(cell), number};
    }
  }
  return std::nullopt;
}

}  // namespace pb::spiral
