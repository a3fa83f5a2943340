// spiral-rows: the exported function, and the choice of a path for this processor.
#include <puzzlebench/spiral.h>

#include "rings.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells) {
  if (rows < 1 || cols < 1) return PB_ILLEGAL;
  auto* fill = spiral_rows::fill;
#ifdef WITH_AVX2
  if (__builtin_cpu_supports("avx2")) fill = spiral_rows::fill_with_avx2;
#endif
  fill(rows, cols, cells);
  return 1;
}
