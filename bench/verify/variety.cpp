// The checks that need no answers.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "verify/verify.hpp"

namespace pb {
namespace {

using Digests = std::vector<std::uint64_t>;

// The end of the largest slice, which is where the judge takes a slice from.
Range last_cycles(const Workload::Traits& traits, std::size_t cycles) {
  const std::size_t count = std::min(traits.largest_slice, cycles * traits.cases_per_cycle);
  return {traits.largest_slice - count, count};
}

Digests timed_digests(const Workload& workload, std::uint64_t seed, std::uint32_t pass,
                      Range range) {
  return workload.draw({seed, Purpose::timed, 0, pass}, range)->digests();
}

}  // namespace

Problems seed_problems(const Workload& workload, const Workload& twin, std::uint64_t seed) {
  const Range range = last_cycles(workload.traits(), 4);
  const Digests first = timed_digests(workload, seed, 0, range);
  const Digests other_seed = timed_digests(workload, seed + 1, 0, range);
  // One by one and backwards, so that state which lasts from case to case shows.
  const Digests twins_gate = twin.gate(seed).cases->digests();
  Digests again(range.count);
  for (std::size_t i = range.count; i-- > 0;)
    again[i] = timed_digests(twin, seed, 0, {range.first + i, 1}).front();

  if (first != again || workload.gate(seed).cases->digests() != twins_gate) {
    return {
        "the same seed gave other cases the second time. Make a case from its PbRandom alone, and "
        "not from rand(), the time, an address or an earlier case"};
  }
  if (first == other_seed)
    return {"another seed gave the same cases. Make each case from its PbRandom"};
  return {};
}

Problems repeat_problems(const Workload& workload, std::uint64_t seed) {
  const Workload::Traits traits = workload.traits();
  // As much of the longest round as the referee can make in about a second.
  const Range range = last_cycles(traits, traits.referee_ns > 1e6   ? 2
                                          : traits.referee_ns > 1e4 ? 32
                                                                    : 256);
  std::vector<std::set<std::uint64_t>> seen(traits.cases_per_cycle);
  for (std::uint32_t pass = 0; pass < traits.most_passes; ++pass) {
    const Digests digests = timed_digests(workload, seed, pass, range);
    for (std::size_t i = 0; i < digests.size(); ++i) seen[i % seen.size()].insert(digests[i]);
  }
  const std::size_t drawn = traits.most_passes * range.count / seen.size();
  Problems problems;
  for (std::size_t family = 0; family < seen.size(); ++family) {
    if (4 * seen[family].size() >= 3 * drawn) continue;
    problems.push_back(fmt::format(
        "only {} of the {} cases{} in a round are different, so an entry that remembers its "
        "answers "
        "would win. Draw them from a larger set",
        seen[family].size(), drawn,
        family < traits.families.size() ? " of the family " + traits.families[family] : ""));
  }
  return problems;
}

}  // namespace pb
