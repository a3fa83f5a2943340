// The search, compiled for AVX2.
#include "boxes_x86.hpp"
#include "search.hpp"

namespace classic {

int64_t solve_avx2(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep) {
  return search<Grid<Boxes>>(givens, limit, solutions, keep);
}

}  // namespace classic
