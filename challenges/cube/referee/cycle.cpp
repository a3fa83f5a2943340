#include "challenges/cube/referee/cycle.hpp"

namespace pb::cube {
namespace {

// The length less the longest border, which the Knuth-Morris-Pratt table gives.
std::size_t shortest_period(std::span<const Turn> turns) {
  std::vector<std::size_t> border(turns.size());
  for (std::size_t i = 1, length = 0; i < turns.size(); ++i) {
    while (length > 0 && turns[i] != turns[length]) length = border[length - 1];
    if (turns[i] == turns[length]) ++length;
    border[i] = length;
  }
  return turns.size() - border.back();
}

}  // namespace

std::optional<Cycle> find_cycle(std::span<const Turn> turns) {
  constexpr std::size_t least_evidence = 8;
  const std::span<const Turn> tail = turns.last(turns.size() / 2);
  if (tail.size() < least_evidence) return std::nullopt;
  const std::size_t length = shortest_period(tail);
  if (2 * length > tail.size()) return std::nullopt;

  Cycle cycle{.start = turns.size() - tail.size()};
  while (cycle.start > 0 && turns[cycle.start - 1] == turns[cycle.start - 1 + length])
    --cycle.start;
  const std::span<const Turn> repeated = turns.subspan(cycle.start, length);
  cycle.turns.assign(repeated.begin(), repeated.end());

  // No sequence needs more than 1,260 repeats to come back.
  const Cube step = [&] {
    Cube labels{};
    for (std::uint8_t i = 0; i < sticker_count; ++i) labels[i] = i;
    return turned(labels, repeated);
  }();
  Cube cube = solved;
  do {
    const Cube before = cube;
    for (int i = 0; i < sticker_count; ++i) cube[i] = before[step[i]];
    cycle.period += length;
  } while (cube != solved);
  return cycle;
}

}  // namespace pb::cube
