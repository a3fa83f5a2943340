#include <stdint.h>

static inline int64_t lesser(int64_t x, int64_t y) { return x < y ? x : y; }

static inline int64_t points(int64_t x, int64_t y, int64_t z) {
  return 7 * lesser(x, lesser(y, z)) + x * x + y * y + z * z;
}
