#include <puzzlebench/referee.hpp>

using namespace puzzlebench;

static void make_case(PbCase* c, PbRandom* random, int64_t n, int64_t width) {
  PbAddInteger(c, "n", n);
  PbAddInteger(c, "width", width);
  for (int32_t& value : add_input<int32_t>(c, "values", n))
    value = between(random, -1'000'000, 1'000'000);
  add_output<int32_t>(c, "maxima", n - width + 1);
}

// A timed case. Its family in challenge.toml gives the parameters.
void RefereeGenerate(PbCase* c, PbRandom* random) {
  make_case(c, random, PbParameter(c, "n"), PbParameter(c, "width"));
}

// Cases that are only checked. Small ones make a failure easy to read.
void RefereeEdgeCases(PbList* list, PbRandom* random) {
  for (int n = 1; n <= 9; ++n) {
    for (int width = 1; width <= n; ++width) make_case(PbNewCase(list), random, n, width);
  }
}
