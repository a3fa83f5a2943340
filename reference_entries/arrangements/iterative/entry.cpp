// arrangements-iterative: the exported function. lister.hpp says how it works.
#include <puzzlebench/arrangements.h>

#include "lister.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int64_t ListArrangements(const Arrangements* problem, ArrangementVisitor visit,
                                   void* context) {
  if (problem->min_length > problem->max_length) return PB_ILLEGAL;
  return iterative::Lister(*problem, visit, context).list();
}
