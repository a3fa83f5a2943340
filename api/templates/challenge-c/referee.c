#include <puzzlebench/referee.h>

static void make_case(PbCase* c, PbRandom* random, int64_t n, int64_t width) {
  PbAddInteger(c, "n", n);
  PbAddInteger(c, "width", width);
  int32_t* values = PbAddInput(c, "values", PB_INT32, n);
  for (int64_t i = 0; i < n; ++i) values[i] = (int32_t)PbBetween(random, -1000000, 1000000);
  PbAddOutput(c, "maxima", PB_INT32, n - width + 1);
}

/* A timed case. Its family in challenge.toml gives the parameters. */
void RefereeGenerate(PbCase* c, PbRandom* random) {
  make_case(c, random, PbParameter(c, "n"), PbParameter(c, "width"));
}

/* Cases that are only checked. Small ones make a failure easy to read. */
void RefereeEdgeCases(PbList* list, PbRandom* random) {
  for (int n = 1; n <= 9; ++n) {
    for (int width = 1; width <= n; ++width) make_case(PbNewCase(list), random, n, width);
  }
}
