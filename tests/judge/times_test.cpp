// Places, times and ratios on one board tell one story.

#include <gmock/gmock.h>

#include <cmath>

#include "harness/property.hpp"
#include "judge/ranking/rank_board.hpp"
#include "record/pairing.hpp"

namespace pb {
namespace {

struct Runner {
  double speed;          // its time for a case of difficulty 1
  std::uint64_t cases;   // of each round's, which is a power of two
  std::uint32_t rounds;  // of the first
};

// One case in 16 is a hundred times as hard as the rest, and the machine slows down as it goes.
Board board_of(const std::vector<Runner>& runners, std::uint64_t seed, double noise) {
  Board board{.rounds = 60, .reference = "0"};
  Random jitter({seed, Purpose::schedule});
  for (const Runner& runner : runners) {
    EntryResult entry{.name = std::to_string(board.entries.size())};
    for (std::uint32_t round = 0; round < runner.rounds; ++round) {
      Random difficulties({seed, Purpose::timed, round});
      const double unit =
          runner.speed * (1 + round / 60.0) * (1 + noise * jitter.below(1000) / 1000.0);
      Sample sample{round, round};
      for (std::uint64_t next_part = 1; sample.cases < runner.cases;) {
        sample.all_in_ns = sample.ns += unit * (difficulties.below(16) == 0 ? 100 : 1);
        if (++sample.cases != next_part || sample.cases == runner.cases) continue;
        sample.shared.push_back({sample.cases, sample.ns});
        next_part *= 2;
      }
      entry.samples.push_back(sample);
    }
    board.entries.push_back(entry);
  }
  rank_board(board);
  return board;
}

TEST(Times, AnEntryThatMetOnlyEasyCasesStillShowsItsTrueMultiple) {
  // By their own medians, the last would seem the fastest.
  const Board board = board_of({{100, 256, 60}, {200, 64, 60}, {400, 1, 12}}, 1, 0);
  for (std::uint32_t place = 0; place < 3; ++place) {
    const EntryResult& entry = board.entries[place];
    EXPECT_EQ(entry.name, std::to_string(place));
    EXPECT_EQ(entry.rank, (Rank{place + 1, place + 1}));
    EXPECT_NEAR(*entry.ns_per_case / *board.entries[0].ns_per_case, 1 << place, 1e-6);
    EXPECT_DOUBLE_EQ(*entry.all_in_ns_per_case, *entry.ns_per_case);
  }
}

TEST(TimesProperty, PlacesTimesAndRatiosAgree) {
  test::check_property([](std::uint64_t seed, const std::array<std::uint8_t, 6>& traits) {
    std::vector<Runner> runners;
    runners.reserve(traits.size());
    for (const std::uint8_t each : traits)
      runners.push_back({100.0 + each, 1U << each % 6, each % 5 == 0 ? 14U : 60U});
    const Board board = board_of(runners, seed, 0.3);
    const double reference = *board.entry_named("0")->ns_per_case;
    for (std::size_t i = 0; i < board.entries.size(); ++i) {
      const EntryResult& entry = board.entries[i];
      const double ns = *entry.ns_per_case;
      if (i > 0) RC_ASSERT(*board.entries[i - 1].ns_per_case <= ns);
      RC_ASSERT(entry.rank->best <= i + 1 && i + 1 <= entry.rank->worst);
      RC_ASSERT(entry.ns_interval->low <= ns && ns <= entry.ns_interval->high);
      RC_ASSERT(relative_cost(entry, board.entries[0]) == ns / *board.entries[0].ns_per_case);
      RC_ASSERT(entry.speedup == reference / ns);
    }
  });
}

}  // namespace
}  // namespace pb
