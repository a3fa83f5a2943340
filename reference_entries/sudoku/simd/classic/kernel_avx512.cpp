// The search, compiled for AVX-512 with VL and BW.
#include "search.hpp"
#include "wide_steps.hpp"

namespace classic {

int64_t solve_avx512(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep) {
  return search<wide::Grid>(givens, limit, solutions, keep);
}

}  // namespace classic
