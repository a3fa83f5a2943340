// It turns a stretch of the trip round whenever that shortens it, until none does or time is short.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "tour.h"

void tour(int n, const float* xy, int* order) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(35);
  const auto between = [&](int i, int j) {
    const float* const a = xy + 2 * order[i];
    const float* const b = xy + 2 * order[j == n ? 0 : j];
    return std::sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
  };
  std::iota(order, order + n, 0);
  for (bool improved = true; improved && std::chrono::steady_clock::now() < end;) {
    improved = false;
    for (int i = 1; i < n; ++i) {
      const float first_leg = between(i - 1, i);
      float best_gain = 1e-6F;
      int best = 0;
      for (int j = i + 1; j < n; ++j) {
        const float gain = first_leg + between(j, j + 1) - between(i - 1, j) - between(i, j + 1);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = j;
      }
      if (best > 0) std::reverse(order + i, order + best + 1);
      improved |= best > 0;
    }
  }
}
