#include <cmath>

#include "distances.h"

void distances(int n, int dim, const float* points, float* out) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      double sum = 0;
      for (int k = 0; k < dim; ++k) {
        const double step = points[i * dim + k] - points[j * dim + k];
        sum += step * step;
      }
      out[i * n + j] = static_cast<float>(std::sqrt(sum));
    }
  }
}
