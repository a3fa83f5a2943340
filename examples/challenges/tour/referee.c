#include <math.h>
#include <puzzlebench/referee.h>

enum { MOST_PLACES = 500 };

/* Each place after the first `towns` lies within `reach` of one of those. */
static void make_case(PbCase* c, PbRandom* random, int64_t n, int64_t towns, double reach) {
  PbAddInteger(c, "n", n);
  float* xy = PbAddInput(c, "xy", PB_FLOAT, 2 * n);
  for (int64_t i = 0; i < 2 * towns; ++i) xy[i] = (float)(PbUniform(random) * (1 - reach));
  for (int64_t i = towns; i < n; ++i) {
    const float* town = xy + 2 * PbBetween(random, 0, towns - 1);
    for (int axis = 0; axis < 2; ++axis)
      xy[2 * i + axis] = (float)(town[axis] + reach * PbUniform(random));
  }
  PbAddOutput(c, "order", PB_INT32, n);
}

void RefereeGenerate(PbCase* c, PbRandom* random) {
  make_case(c, random, PbParameter(c, "n"), PbParameter(c, "towns"), 0.1);
}

/* Very few places, and some that are equal. */
void RefereeEdgeCases(PbList* list, PbRandom* random) {
  for (int n = 1; n <= 8; ++n) make_case(PbNewCase(list), random, n, n < 5 ? n : n - 4, 0);
}

void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  const size_t n = PbGetCount(c, "order");
  const float* xy = PbGetInput(c, "xy");
  const uint32_t* order = PbGetOutput(answer, "order");
  if (n > MOST_PLACES || PbGetCount(c, "xy") != 2 * n)
    PbReject("a case has up to 500 places, and two numbers for each");
  char seen[MOST_PLACES] = {0};
  for (size_t i = 0; i < n; ++i) {
    if (order[i] >= n || seen[order[i]]++) {
      PbRefuse(report, "order[%zu] is %d, which is no place or was visited before", i,
               (int)order[i]);
      return;
    }
  }
  double length = 0;
  for (size_t i = 0; i < n; ++i) {
    const float* from = xy + 2 * order[i];
    const float* to = xy + 2 * order[(i + 1) % n];
    length += hypotf(from[0] - to[0], from[1] - to[1]);
  }
  PbSetFigure(report, "length", length);
}

double RefereeScore(const PbReport* figures, double nanoseconds) {
  (void)nanoseconds;
  return PbGetFigure(figures, "length");
}
