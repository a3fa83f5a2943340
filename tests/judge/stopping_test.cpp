// Rounds that stop by themselves, and boards that are taken up again.

#include <fmt/format.h>

#include "harness/fake_judge.hpp"
#include "record/regression_gate.hpp"

namespace pb::test {
namespace {

class EarlyStop : public Scheduling {
 protected:
  EarlyStop() {
    rounds.reset();
    workload.own_traits.most_passes = 2;
  }

  static Behaviour noisy(double microseconds, double luck) {
    return {.per_case = microseconds * 1us, .luck = luck};
  }

  // Each is 5% slower than the one before.
  static std::map<std::string, Behaviour> ladder(int count) {
    std::map<std::string, Behaviour> all;
    for (int i = 0; i < count; ++i) all[fmt::format("e{:03}", i)] = noisy(std::pow(1.05, i), 0.002);
    return all;
  }

  [[nodiscard]] std::set<std::string> timed() const {
    std::set<std::string> names;
    for (const Slice& slice : world.slices) names.insert(slice.entry);
    return names;
  }
};

TEST_F(EarlyStop, RoundsGoOnlyToThePairsThatAreOpen) {
  const Board board = run({{"a", noisy(1, 0.02)}, {"b", noisy(1.02, 0.02)}, {"far", {50us}}});
  EXPECT_EQ(entry(board, "far").samples.size(), 8);
  EXPECT_GT(entry(board, "b").samples.size(), 15);
  EXPECT_EQ(entry(board, "b").rank, (Rank{2, 2}));
  EXPECT_EQ(board.rounds, entry(board, "b").samples.size());
}

TEST_F(EarlyStop, ABudgetThatRunsOutLeavesATieUndecided) {
  budget = 1ns;
  const Board board = run({{"a", {1us}}, {"b", {9us}}});
  EXPECT_EQ(board.rounds, 1);
  EXPECT_EQ(entry(board, "a").tie, Tie::undecided);
  EXPECT_THAT(board.warnings.back().message, testing::HasSubstr("Raise --budget"));

  earlier = board;
  EXPECT_EQ(run({{"a", {1us}}, {"b", {9us}}}).rounds, 1);
  budget = 1000s;
  EXPECT_EQ(entry(run({{"a", {1us}}, {"b", {9us}}}), "a").rank, (Rank{1, 1}));
}

TEST_F(EarlyStop, SixCopiesAreToldApartInAtMostOneRunOfTwenty) {
  std::map<std::string, Behaviour> copies;
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) copies[name] = noisy(1, 0.012);
  int told_apart = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Board board = run(copies);
    const auto level = std::ranges::count(board.entries, Rank{1, 6}, &EntryResult::rank);
    told_apart += level == 6 ? 0 : 1;
    if (level == 6) {
      EXPECT_EQ(board.entries[0].tie, Tie::level);
    }
  }
  EXPECT_LE(told_apart, 3);
}

TEST_F(EarlyStop, AGapOfTwoPerCentIsFoundInNineteenRunsOfTwenty) {
  int found = 0;
  for (int trial = 0; trial < 100; ++trial)
    found += entry(run({{"a", noisy(1, 0.02)}, {"b", noisy(1.02, 0.02)}}), "a").rank == Rank{1, 1}
                 ? 1
                 : 0;
  EXPECT_GE(found, 95);
}

TEST_F(EarlyStop, AGateAtFivePerCentPassesEqualCodeAndCatchesTen) {
  gate_percent = 5;
  const auto trips = [&](double slowdown) {
    int count = 0;
    for (int trial = 0; trial < 100; ++trial) {
      Board board = run({{"before", noisy(1, 0.015)}, {"now", noisy(slowdown, 0.015)}});
      compare_within(gate_percent, board);
      count += fails_gate({.boards = {board}}) ? 1 : 0;
    }
    return count;
  };
  EXPECT_LE(trips(1), 1);
  EXPECT_GE(trips(1.1), 95);
}

TEST_F(EarlyStop, AGateGetsItsRoundsAfterTheBudgetHasGone) {
  gate_percent = 5;
  world.interrupt_in_round = 1;
  const std::map<std::string, Behaviour> both{{"before", {2us}}, {"now", {1us}}};
  EXPECT_THROW(run(both), Interrupted);
  earlier = saved;
  earlier.value().progress.value().spent_s = 1000;
  world.interrupt_in_round.reset();
  Board board = run(both);
  compare_within(gate_percent, board);
  EXPECT_FALSE(fails_gate({.boards = {board}}));
}

TEST_F(EarlyStop, AnInterruptedBoardGoesOnFromItsLastWholeRound) {
  for (const std::optional<std::uint32_t> asked :
       {std::optional(20U), std::optional<std::uint32_t>()}) {
    rounds = asked;
    earlier.reset();
    world.interrupt_in_round = 5;
    EXPECT_THROW(run(ladder(3)), Interrupted);
    ASSERT_FALSE(saved.value().is_finished());
    EXPECT_EQ(saved->entries[0].samples.size(), 5);

    earlier = saved;
    world.interrupt_in_round.reset();
    const Board board = run(ladder(3));
    EXPECT_THAT(world.checked, testing::IsEmpty());
    EXPECT_EQ(world.slices.front().stream.round, 5);
    EXPECT_EQ(entry(board, "e001").samples.size(), asked.value_or(8));
    EXPECT_EQ(entry(board, "e001").rank, (Rank{2, 2}));
  }
}

TEST_F(EarlyStop, ANewEntryIsPlacedByMeetingAFewOfTheOld) {
  for (const std::optional<std::uint32_t> asked :
       {std::optional(60U), std::optional<std::uint32_t>()}) {
    rounds = asked;
    earlier.reset();
    std::map<std::string, Behaviour> all = ladder(80);
    earlier = run(all);
    all["new"] = noisy(std::pow(1.05, 50.5), 0.002);
    const Board board = run(all);
    EXPECT_THAT(world.checked, testing::ElementsAre("new"));
    EXPECT_LE(timed().size(), 25);
    for (std::uint32_t place = 1; place <= 81; ++place)
      EXPECT_EQ(board.entries[place - 1].rank, (Rank{place, place}));
    EXPECT_EQ(board.entries[51].name, "new");
    EXPECT_EQ(entry(board, "new").samples.size(),
              asked.value_or(entry(board, "new").samples.size()));
  }
}

TEST_F(EarlyStop, AChangedEntryStartsAfreshAndAWithdrawnOneCanComeBack) {
  std::map<std::string, Behaviour> all = ladder(4);
  earlier = run(all);
  EXPECT_EQ(run(all).rounds, earlier->rounds);
  EXPECT_THAT(timed(), testing::IsEmpty());

  all["e003"] = noisy(0.5, 0.002);
  const auto withdrawn = all.extract("e001");
  earlier = run(all);
  EXPECT_THAT(world.checked, testing::ElementsAre("e003"));
  EXPECT_EQ(entry(*earlier, "e003").rank, (Rank{1, 1}));
  EXPECT_EQ(earlier->entries.size(), 3);

  all["e001"] = withdrawn.mapped();
  const Board board = run(all);
  EXPECT_THAT(world.checked, testing::IsEmpty());
  EXPECT_EQ(entry(board, "e001").rank, (Rank{3, 3}));
  EXPECT_THAT(board.withdrawn, testing::IsEmpty());
}

}  // namespace
}  // namespace pb::test
