// magic-rows: the exported function, and the choice of a path for this processor.
#include <puzzlebench/magic.h>

#include "squares.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int BuildMagicSquare(int32_t order, uint32_t* cells) {
  if (order < 1 || order == 2) return PB_ILLEGAL;
  auto* build = magic_rows::build;
#ifdef WITH_AVX2
  if (__builtin_cpu_supports("avx2")) build = magic_rows::build_with_avx2;
#endif
  build(order, cells);
  return 1;
}
