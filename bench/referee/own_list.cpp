#include "referee/own_list.hpp"

#include <algorithm>
#include <bit>

namespace pb {
namespace {

// A list with no more puzzles than this is run whole in every round.
constexpr std::size_t largest_mix = 64;

// Waking a runner costs a few microseconds, so a short list gets fewer slices and not tiny ones.
constexpr std::size_t shortest_slice = 32;

}  // namespace

void fit_to_own_list(Workload::Traits& traits, std::size_t count, std::size_t most_in_a_slice) {
  traits.runs_out = true;
  if (count <= largest_mix) {
    traits.cases_per_cycle = traits.largest_slice = std::max<std::size_t>(count, 1);
    traits.most_passes = 1;
    return;
  }
  traits.cases_per_cycle = 1;
  traits.most_passes =
      static_cast<std::uint32_t>(std::min<std::size_t>(count / shortest_slice, passes_in_a_round));
  traits.largest_slice = std::bit_floor(std::min(count / traits.most_passes, most_in_a_slice));
}

bool takes_own_cases(const Stream& stream) {
  return stream.purpose == Purpose::timed || stream.purpose == Purpose::calibration;
}

std::vector<std::size_t> own_places(const Workload::Traits& traits, std::size_t count,
                                    const Stream& stream, Range range) {
  // The first puzzle of a slice meets a cold processor, so a short list takes turns at being first.
  const std::size_t offset = traits.cases_per_cycle == count
                                 ? stream.round
                                 : Random({stream.seed, Purpose::schedule, stream.round, 1}).next();
  std::vector<std::size_t> places;
  places.reserve(range.count);
  for (std::size_t index = range.first; index < range.end(); ++index)
    places.push_back((offset + stream.pass + traits.most_passes * index) % count);
  return places;
}

}  // namespace pb
