/* It divides by the longest step to keep the squares small, and that is 0 for equal points. */

#include <math.h>

void distances(int n, int dim, const float* points, float* out) {
  for (int pair = 0; pair < n * n; ++pair) {
    const float* a = points + pair / n * dim;
    const float* b = points + pair % n * dim;
    float longest = 0;
    float sum = 0;
    for (int k = 0; k < dim; ++k) longest = fmaxf(longest, fabsf(a[k] - b[k]));
    for (int k = 0; k < dim; ++k) sum += powf((a[k] - b[k]) / longest, 2);
    out[pair] = longest * sqrtf(sum);
  }
}
