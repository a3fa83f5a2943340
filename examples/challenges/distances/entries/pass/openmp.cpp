// Each pair once, in vectors, on every core.

#include <cmath>

void distances(int n, int dim, const float* points, float* out) {
#pragma omp parallel for schedule(dynamic, 16)
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= i; ++j) {
      const float* const a = points + i * dim;
      const float* const b = points + j * dim;
      float sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int k = 0; k < dim; ++k) sum += (a[k] - b[k]) * (a[k] - b[k]);
      out[i * n + j] = out[j * n + i] = std::sqrt(sum);
    }
  }
}
