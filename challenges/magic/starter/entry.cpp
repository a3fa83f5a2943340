// Works out each cell from its row and column, by the classic method for the kind of order. The
// three methods count from 0.
#include <puzzlebench/magic.h>

#include <array>

namespace {

// The Siamese method. A cell's two digits in base n come from two orthogonal Latin squares.
uint32_t odd_cell(uint32_t n, uint32_t row, uint32_t col) {
  return n * ((row + col + n / 2 + 1) % n) + (row + 2 * col + 1) % n;
}

// Count forwards, but backwards on the diagonals of each 4x4 block.
uint32_t doubly_even_cell(uint32_t n, uint32_t row, uint32_t col) {
  const uint32_t forwards = row * n + col;
  const bool on_diagonal = row % 4 == col % 4 || row % 4 + col % 4 == 3;
  return on_diagonal ? n * n - 1 - forwards : forwards;
}

// Conway's LUX method. Each cell of an odd square becomes a 2x2 block, numbered in the shape of a
// letter: rows of L down to the middle, one row of U, then X. The middle L swaps with the U below.
uint32_t singly_even_cell(uint32_t n, uint32_t row, uint32_t col) {
  static constexpr std::array<uint32_t, 4> l = {3, 0, 1, 2}, u = {0, 3, 1, 2}, x = {0, 3, 2, 1};
  const uint32_t r = row / 2, c = col / 2, middle = n / 4;
  const uint32_t row_of_u = c == middle ? middle : middle + 1;
  const auto& shape = r > middle + 1 ? x : r == row_of_u ? u : l;
  return 4 * odd_cell(n / 2, r, c) + shape[2 * (row % 2) + col % 2];
}

}  // namespace

PB_EXPORT int BuildMagicSquare(int32_t order, uint32_t* cells) {
  if (order < 1 || order == 2) return PB_ILLEGAL;

  const auto n = static_cast<uint32_t>(order);
  const auto cell = n % 2 == 1 ? odd_cell : n % 4 == 0 ? doubly_even_cell : singly_even_cell;
  for (uint32_t row = 0; row < n; ++row) {
    for (uint32_t col = 0; col < n; ++col) cells[row * n + col] = cell(n, row, col) + 1;
  }
  return 1;
}
