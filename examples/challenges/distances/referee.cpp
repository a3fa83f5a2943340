#include <puzzlebench/referee.hpp>

using namespace puzzlebench;

static std::span<float> make_case(PbCase* c, PbRandom* random, int64_t n, int64_t dim) {
  PbAddInteger(c, "n", n);
  PbAddInteger(c, "dim", dim);
  const std::span<float> points = add_input<float>(c, "points", n * dim);
  for (float& coordinate : points) coordinate = between(random, -1.0F, 1.0F);
  add_output<float>(c, "out", n * n);
  return points;
}

void RefereeGenerate(PbCase* c, PbRandom* random) {
  make_case(c, random, PbParameter(c, "n"), PbParameter(c, "dim"));
}

// Sizes that fill no whole vector, tile or share of the threads, and two points that are equal.
void RefereeEdgeCases(PbList* list, PbRandom* random) {
  for (const int n : {1, 2, 3, 7, 17, 65}) {
    for (const int dim : {1, 2, 7, 8, 17, 33}) {
      const std::span<float> points = make_case(PbNewCase(list), random, n, dim);
      if (n > 3) std::ranges::copy(points.first(dim), points.last(dim).begin());
    }
  }
}
