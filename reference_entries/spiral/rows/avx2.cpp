// The method in rings.hpp, compiled for AVX2.
#include "rings.hpp"

void spiral_rows::fill_with_avx2(std::uint32_t rows, std::uint32_t cols, std::uint32_t* cells) {
  fill(rows, cols, cells);
}
