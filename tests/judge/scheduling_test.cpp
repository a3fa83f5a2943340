#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "harness/fake_judge.hpp"
#include "judge/scheduling/control.hpp"
#include "judge/scheduling/load_watch.hpp"

namespace pb::test {
namespace {

using testing::ElementsAre;

TEST_F(Scheduling, EachRoundHasAFreshProcessAndTenSlicesOfNewCases) {
  const Board board = run({{"a", {1us}}, {"b", {8us}}});
  std::map<int, std::set<std::pair<std::uint32_t, std::uint32_t>>> seen;
  for (const Slice& slice : world.slices) {
    EXPECT_TRUE(seen[slice.process].emplace(slice.stream.round, slice.stream.pass).second);
    EXPECT_EQ(slice.cases, slice.entry == "a" ? 384 : 48);
  }
  EXPECT_EQ(seen.size(), 3 * 60);  // with the hidden twin
  for (const auto& [process, slices] : seen) EXPECT_EQ(slices.size(), 10);
  EXPECT_EQ(board.entries.size(), 2);
  EXPECT_DOUBLE_EQ(*entry(board, "b").ns_per_case, 8000);
  EXPECT_NEAR(*entry(board, "b").speedup, 0.125, 1e-9);
  EXPECT_TRUE(board.reliable);
}

TEST_F(Scheduling, TheOrderIsReshuffledInEachPass) {
  run({{"a", {1us}}, {"b", {2us}}, {"c", {3us}}});
  int b_first = 0;
  for (std::size_t i = 0; i < world.slices.size(); i += 4)
    b_first += world.slices[i].entry == "b" ? 1 : 0;
  EXPECT_NEAR(b_first, 150, 45);
}

TEST_F(Scheduling, CloseRivalsGetTheSameSlice) {
  // On their own they would fall on either side of a power of two.
  const Board board = run({{"a", {900ns}}, {"b", {940ns}}});
  EXPECT_EQ(entry(board, "a").samples[0].cases, entry(board, "b").samples[0].cases);
  EXPECT_EQ(entry(board, "b").samples[0].cases, 10 * 768);
  EXPECT_EQ(entry(board, "a").rank, (Rank{1, 1}));
}

TEST_F(Scheduling, AnUnluckyTrialCostsAnEntryOneRoundAtMost) {
  const Board board = run({{"a", {1us}}, {"b", {.per_case = 1us, .trial_factor = 3}}});
  EXPECT_NE(entry(board, "a").samples[0].cases, entry(board, "b").samples[0].cases);
  for (std::size_t round = 1; round < 60; ++round)
    EXPECT_EQ(entry(board, "a").samples[round].cases, entry(board, "b").samples[round].cases);
}

TEST_F(Scheduling, ASlowEntryRunsFewerPassesThenFewerRoundsAndIsStillRanked) {
  const Board board = run({{"a", {1us}}, {"slow", {4ms}}, {"slowest", {2s}}});
  EXPECT_EQ(entry(board, "slow").samples.size(), 60);
  EXPECT_EQ(entry(board, "slow").samples[0].cases, 4 * 3);
  EXPECT_EQ(entry(board, "slowest").samples.size(), 9);
  EXPECT_EQ(entry(board, "slowest").rank, (Rank{3, 3}));
  EXPECT_THAT(entry(board, "slowest").notes, ElementsAre("few-rounds"));
}

TEST_F(Scheduling, ASlowSetUpIsRepeatedLessOften) {
  const Board board = run({{"a", {1us}}, {"tables", {1050ns, 1s}}});
  EXPECT_EQ(entry(board, "tables").samples.back().process, 4);
  EXPECT_THAT(entry(board, "tables").notes, ElementsAre("few-restarts"));
  EXPECT_EQ(entry(board, "tables").rank, (Rank{1, 2}));
}

TEST_F(Scheduling, CasesThatRunOutGetAProcessForEachRoundHoweverSlowTheSetUp) {
  workload.own_traits.runs_out = true;
  workload.own_traits.most_passes = 2;
  const Board board = run({{"a", {1us}}, {"tables", {1050ns, 10s}}});
  std::map<int, std::multiset<std::uint32_t>> rounds_of;
  for (const Slice& slice : world.slices) rounds_of[slice.process].insert(slice.stream.round);
  for (const auto& [process, met] : rounds_of)
    EXPECT_THAT(met, ElementsAre(*met.begin(), *met.begin()));
  EXPECT_THAT(entry(board, "tables").notes, ElementsAre("few-rounds"));
  EXPECT_EQ(entry(board, "tables").rank, (Rank{2, 2}));
}

TEST_F(Scheduling, LiveProcessesFitInMemory) {
  std::map<std::string, Behaviour> behaviours;
  for (int i = 0; i < 12; ++i) behaviours[std::to_string(i)] = {(i + 1) * 1us, i % 2 * 1s, 100};
  const Board board = run(behaviours, 600);
  EXPECT_LE(world.peak_memory, 600);
  for (const EntryResult& each : board.entries) EXPECT_EQ(each.samples.size(), 60);
}

TEST_F(Scheduling, WorkBetweenTurnsIsCharged) {
  const Board board = run({{"a", {1us}}, {"sneak", {.per_case = 900ns, .idle = 100us}}});
  EXPECT_EQ(entry(board, "sneak").rank, (Rank{2, 2}));
}

TEST_F(Scheduling, AnEntryThatGivesUpMidwayIsUnrankedAndTheRestGoOn) {
  const Board board = run({{"a", {2us}}, {"quitter", {.unsupported_in_round = 30}}});
  EXPECT_EQ(entry(board, "quitter").verdict, Verdict::unsupported);
  EXPECT_FALSE(entry(board, "quitter").rank);
  EXPECT_EQ(entry(board, "a").samples.size(), 60);
}

TEST(Control, TwinsThatSeparateMakeTheBoardUnreliable) {
  const auto board_with_twin_at = [](double ns) {
    EntryResult original{.name = "a"};
    EntryResult twin;
    for (std::uint32_t round = 0; round < 20; ++round) {
      original.samples.push_back({round, round, 1, 1000});
      twin.samples.push_back({round, round, 1, ns});
    }
    Board board{.rounds = 20};
    judge_control(original, twin, 2, board);
    return board;
  };
  EXPECT_TRUE(board_with_twin_at(1005).reliable);
  const Board failed = board_with_twin_at(1040);
  EXPECT_FALSE(failed.reliable);
  EXPECT_THAT(failed.warnings.at(0).message, testing::HasSubstr("differed by 4.0%"));
}

TEST(BusyMachine, IsToldFromTheBenchsOwnWork) {
  const auto after_ten_seconds = [](const char* stat, Seconds ours) {
    Load load = Load::parse(stat, std::array{0});
    load.ours = ours;
    return busy_warning({}, load);
  };
  const char* other_idle = "cpu  1 1 1 1\ncpu0 900 0 100 0 0 0 0 0\ncpu1 10 0 0 990 0 0 0 0\n";
  const char* other_busy = "cpu0 900 0 100 0 0 0 0 0\ncpu1 990 0 0 10 0 0 0 0\n";
  EXPECT_FALSE(after_ten_seconds(other_idle, 9.9s));
  EXPECT_THAT(after_ten_seconds(other_idle, 5s)->message, testing::HasSubstr("50% of the core"));
  EXPECT_THAT(after_ten_seconds(other_busy, 10s)->message, testing::HasSubstr("99% of the other"));
}

}  // namespace
}  // namespace pb::test
