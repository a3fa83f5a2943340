// The method in squares.hpp, compiled for AVX2.
#include "squares.hpp"

void magic_rows::build_with_avx2(std::uint32_t order, std::uint32_t* cells) { build(order, cells); }
