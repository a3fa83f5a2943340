/* It always goes on to the nearest place that is left. */

#include "tour.h"

void tour(int n, const float* xy, int* order) {
  for (int i = 0; i < n; ++i) order[i] = i;
  for (int i = 1; i < n; ++i) {
    const float* here = xy + 2 * order[i - 1];
    float least = 3;
    for (int j = i; j < n; ++j) {
      const int place = order[j];
      const float dx = xy[2 * place] - here[0];
      const float dy = xy[2 * place + 1] - here[1];
      if (dx * dx + dy * dy >= least) continue;
      least = dx * dx + dy * dy;
      order[j] = order[i];
      order[i] = place;
    }
  }
}
