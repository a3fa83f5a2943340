// The choice of kernel for this processor.
#include "solver.hpp"

namespace classic {

int64_t solve(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep) {
#ifdef CLASSIC_AVX512
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
    return solve_avx512(givens, limit, solutions, keep);
  }
#endif
#ifdef CLASSIC_AVX2
  if (__builtin_cpu_supports("avx2")) return solve_avx2(givens, limit, solutions, keep);
#endif
  return solve_portable(givens, limit, solutions, keep);
}

}  // namespace classic
