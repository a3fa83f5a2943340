// exact-cover-hybrid: the exported solver. solver.hpp says how it works.
#include <puzzlebench/exact_cover.h>

#include <cstdlib>

#include "glance.hpp"
#include "parallel.hpp"
#include "solver.hpp"

namespace {

bool can_glance() {
#ifdef HYBRID_AVX2
  return __builtin_cpu_supports("popcnt");
#else
  return true;
#endif
}

// The bench sets this for a built-in that may start threads.
unsigned allowed_threads() {
  static const char* const setting = std::getenv("PB_THREADS");
  return setting == nullptr ? 1 : static_cast<unsigned>(std::strtoul(setting, nullptr, 10));
}

}  // namespace

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  if (can_glance()) {
    if (const auto count = hybrid::glance(*problem, limit, solutions, keep)) return *count;
  }
  static hybrid::Solver solver;
  const unsigned threads = allowed_threads();
  if (limit != 0 || threads < 2) return solver.solve(*problem, limit, solutions, keep);
  if (const auto count = solver.count_unless_worth_sharing(*problem, solutions, keep))
    return *count;
  return hybrid::count_in_parallel(*problem, threads, solver, solutions, keep);
}
