// assignment-jv: the exported function, and the choice of a path for this processor.
#include <puzzlebench/assignment.h>

#include "solver.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int64_t AssignJobs(int32_t workers, const int32_t* pay, uint32_t* job_of_worker) {
  if (workers < 1) return PB_ILLEGAL;
  auto* assign = jv::assign;
#ifdef WITH_AVX2
  if (__builtin_cpu_supports("avx2")) assign = jv::assign_with_avx2;
#endif
  return assign(workers, reinterpret_cast<const uint32_t*>(pay), job_of_worker);
}
