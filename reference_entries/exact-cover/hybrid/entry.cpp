// exact-cover-hybrid: the exported solver. solver.hpp says how it works.
#include <puzzlebench/exact_cover.h>

#include "solver.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  return hybrid::solve(*problem, limit, solutions, keep);
}
