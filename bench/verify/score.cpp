#include <fmt/format.h>

#include "record/pairing.hpp"
#include "verify/verify.hpp"

namespace pb {

Problems score_problems(const Context& context, std::span<const FigureLabel> figures,
                        const EntryResult& entry) {
  constexpr double step = 1.05;
  Performance real{.ns_per_case = entry.ns_per_case.value()};
  for (const auto& [key, value] : entry.figures) real.figures[key].add(value);

  Problems problems;
  const auto try_worse = [&](const std::string& what, const Performance& worse) {
    const std::vector<double> scores = context.workload.scores({real, worse});
    const Score& kind = *context.traits.score;
    if (cost_of(scores[1], kind) >= cost_of(scores[0], kind)) return;
    problems.push_back(fmt::format(
        "{} gives a better score, {:g} in place of {:g}. Check each `better` in challenge.toml",
        what, scores[1], scores[0]));
  };
  try_worse("a longer time", {real.figures, real.ns_per_case * step});
  for (const FigureLabel& figure : figures) {
    if (!figure.better || !real.figures.contains(figure.key)) continue;
    Performance worse = real;
    worse.figures[figure.key].sum *= figure.better == Better::lower ? step : 1 / step;
    try_worse("a worse " + figure.key, worse);
  }
  return problems;
}

}  // namespace pb
