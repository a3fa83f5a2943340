#include "judge/ranking/ranking.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "harness/property.hpp"
#include "record/pairing.hpp"
#include "scramblers/random.hpp"

namespace pb {
namespace {

using testing::ElementsAre;

EntryResult timed(const std::vector<double>& times) {
  EntryResult entry;
  for (std::uint32_t round = 0; round < times.size(); ++round) {
    entry.samples.push_back({round, round, 10, times[round], times[round]});
  }
  return entry;
}

EntryResult steady(double time, std::size_t rounds = 60) {
  return timed(std::vector(rounds, time));
}

Standings standings_of(const std::vector<EntryResult>& entries, std::uint32_t fixed_rounds = 60) {
  std::vector<const EntryResult*> pointers;
  pointers.reserve(entries.size());
  for (const EntryResult& entry : entries) pointers.push_back(&entry);
  return {pointers, {.fixed_rounds = fixed_rounds}};
}

std::vector<Rank> ranks_of(const std::vector<EntryResult>& entries) {
  const Standings standings = standings_of(entries);
  std::vector<Rank> ranks;
  ranks.reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) ranks.push_back(standings.rank(i));
  return ranks;
}

// Entries up to 25% apart, each round disturbed by up to 5%.
std::vector<EntryResult> noisy_board(std::uint64_t seed, const std::vector<std::uint8_t>& speeds) {
  Random random({seed});
  std::vector<EntryResult> entries;
  for (std::size_t i = 0; i < std::min<std::size_t>(speeds.size(), 10); ++i) {
    std::vector<double> times(30);
    for (double& time : times) time = 1000 + speeds[i] + random.below(5000) / 100.0;
    entries.push_back(timed(times));
  }
  return entries;
}

TEST(Statistics, TheSignTestIntervalMatchesTheBinomialTables) {
  std::vector<double> values(60);
  std::iota(values.begin(), values.end(), 1);
  EXPECT_EQ(median(values), 30.5);
  const SignTest test(0.05, Stopping::fixed);
  EXPECT_EQ(test.interval(values)->low, 22);
  EXPECT_EQ(test.interval(values)->high, 39);
  EXPECT_EQ(test.fewest(), 6);
  EXPECT_FALSE(test.interval({1, 2, 3, 4, 5}));
  EXPECT_NEAR(test.interval(std::vector<double>(5000, 2))->low, 2, 0);
}

// Exactly: the chance of each count of heads is carried from toss to toss, less what has stopped.
double chance_of_ever_passing(const SignTest& test, std::size_t most_tosses) {
  std::vector<double> going{1};
  double stopped = 0;
  for (std::size_t tosses = 1; tosses <= most_tosses; ++tosses) {
    going.push_back(0);
    for (std::size_t heads = tosses; heads > 0; --heads)
      going[heads] = (going[heads] + going[heads - 1]) / 2;
    going[0] /= 2;
    for (std::size_t heads = test.needed(tosses); heads <= tosses; ++heads)
      stopped += std::exchange(going[heads], 0);
  }
  return stopped;
}

TEST(Statistics, OnlyTheSequentialTestKeepsItsErrorHoweverOftenItIsLookedAt) {
  for (const double alpha : {0.05, 0.001}) {
    const double error = 2 * chance_of_ever_passing({alpha, Stopping::at_any_time}, 2000);
    EXPECT_LE(error, alpha);
    EXPECT_GE(error, alpha / 2);
    EXPECT_GE(2 * chance_of_ever_passing({alpha, Stopping::fixed}, 2000), 5 * alpha);
  }
}

TEST(Ranking, ATieSaysWhetherItIsLevelOrUndecided) {
  const std::vector entries{steady(1000), steady(1004), steady(2000, 4), steady(2000, 4)};
  const std::vector pair(entries.begin(), entries.begin() + 2);
  EXPECT_EQ(standings_of(pair, 0).tie(0), Tie::level);
  EXPECT_EQ(standings_of(entries, 0).tie(0), Tie::undecided);
}

TEST(Ranking, AnEntryLeadsWhomeverThoseBehindItLead) {
  std::vector entries{steady(1000), steady(2000), steady(3000)};
  entries[0].samples.resize(30);
  entries[2].samples.erase(entries[2].samples.begin(), entries[2].samples.begin() + 30);
  EXPECT_THAT(ranks_of(entries), ElementsAre(Rank{1, 1}, Rank{2, 2}, Rank{3, 3}));
}

TEST(Ranking, TiesDoNotChain) {
  EXPECT_THAT(ranks_of({steady(1000), steady(1008), steady(1016)}),
              ElementsAre(Rank{1, 2}, Rank{1, 3}, Rank{2, 3}));
}

TEST(Ranking, TooFewRoundsSeparateNobody) {
  EXPECT_THAT(ranks_of({steady(1, 5), steady(100, 5)}), ElementsAre(Rank{1, 2}, Rank{1, 2}));
  EXPECT_THAT(ranks_of({steady(1, 6), steady(100, 6)}), ElementsAre(Rank{1, 1}, Rank{2, 2}));
}

TEST(Ranking, RareStallsWinNothing) {
  EntryResult staller = steady(500);
  staller.samples[17].ns = 100'000;
  EXPECT_THAT(ranks_of({staller, steady(1000)}), ElementsAre(Rank{1, 2}, Rank{1, 2}));
}

TEST(Ranking, AnEntryWithFewRestartsNeedsTenPerCent) {
  EntryResult slow_starter = steady(1000);
  slow_starter.notes = {std::string(note::few_restarts)};
  EXPECT_EQ(ranks_of({slow_starter, steady(1090)})[0], (Rank{1, 2}));
  EXPECT_EQ(ranks_of({slow_starter, steady(1110)})[0], (Rank{1, 1}));
}

TEST(Ranking, APairIsComparedOnTheRoundsAndCasesThatBothRan) {
  EntryResult fast = steady(9999);
  for (Sample& sample : fast.samples) {
    sample.cases = 80;
    sample.shared = {{10, 250}};
  }
  const Pairing pairing = pair_up(fast, steady(1000, 9));
  EXPECT_EQ(pairing.ratios.size(), 9);
  EXPECT_DOUBLE_EQ(*pairing.ratio(), 0.25);
}

TEST(RankingProperty, RangesAreSoundAndDoNotDependOnOrder) {
  test::check_property([](std::uint64_t seed, const std::vector<std::uint8_t>& speeds) {
    std::vector<EntryResult> entries = noisy_board(seed, speeds);
    const std::vector<Rank> ranks = ranks_of(entries);
    for (const Rank& rank : ranks) {
      RC_ASSERT(1 <= rank.best && rank.best <= rank.worst && rank.worst <= ranks.size());
    }
    RC_ASSERT(ranks.empty() || std::ranges::count(ranks, 1U, &Rank::best) > 0);
    std::ranges::reverse(entries);
    std::vector<Rank> reversed = ranks_of(entries);
    std::ranges::reverse(reversed);
    RC_ASSERT(reversed == ranks);
  });
}

TEST(RankingProperty, SlowingAnEntryNeverHelpsIt) {
  test::check_property([](std::uint64_t seed, const std::vector<std::uint8_t>& speeds) {
    RC_PRE(!speeds.empty());
    std::vector<EntryResult> entries = noisy_board(seed, speeds);
    const Rank before = ranks_of(entries)[0];
    for (Sample& sample : entries[0].samples) sample.ns *= 1.04;
    const Rank after = ranks_of(entries)[0];
    RC_ASSERT(after.best >= before.best && after.worst >= before.worst);
  });
}

TEST(RankingProperty, ASlowSpellThatHitsEveryoneMovesNobody) {
  test::check_property([](std::uint64_t seed, const std::vector<std::uint8_t>& speeds) {
    std::vector<EntryResult> entries = noisy_board(seed, speeds);
    const std::vector<Rank> before = ranks_of(entries);
    for (EntryResult& entry : entries) {
      for (Sample& sample : entry.samples) sample.ns *= sample.round % 3 == 0 ? 2 : 1;
    }
    RC_ASSERT(ranks_of(entries) == before);
  });
}

TEST(RankingProperty, EqualEntriesAreRarelySeparated) {
  int separated = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const std::vector<Rank> ranks = ranks_of(noisy_board(seed, std::vector<std::uint8_t>(7)));
    separated += std::ranges::count(ranks, Rank{1, 7}) == 7 ? 0 : 1;
  }
  EXPECT_LE(separated, 10);
}

}  // namespace
}  // namespace pb
