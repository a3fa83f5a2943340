#include <algorithm>

#include "task.h"

// A plain, right answer. Entries are compared with it, and contestants start from it.
void WindowMaxima(int32_t n, int32_t width, const int32_t* values, int32_t* maxima) {
  for (int32_t i = 0; i + width <= n; ++i)
    maxima[i] = *std::max_element(values + i, values + i + width);
}
