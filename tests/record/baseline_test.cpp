#include "record/baseline.hpp"

#include "harness/bench.hpp"
#include "harness/records.hpp"
#include "record/regression_gate.hpp"
#include "report/cells.hpp"
#include "report/history.hpp"

namespace pb::test {
namespace {

Record run_on(double machine, double amy = 1) {
  return record_of({timed_entry("tuned", 200 * machine, true),
                    timed_entry("plain", 9000 * machine, true),
                    timed_entry("amy", 1000 * machine * amy)});
}

Board compared(Record now, const Record& before, std::optional<double> gate = 10) {
  compare_with(before, gate, now.boards[0]);
  return now.boards[0];
}

Change amy_in(const Board& board) { return board.entry_named("amy")->change.value(); }

TEST(Baseline, ASlowerMachineIsNoRegression) {
  const Board board = compared(run_on(3), run_on(1), 0);
  EXPECT_NEAR(*amy_in(board).ratio, 1, 0.005);
  EXPECT_FALSE(amy_in(board).regression);
  EXPECT_THAT(change_of(*board.entry_named("amy")), testing::StartsWith("("));
}

TEST(Baseline, ASlowerEntryIsOneEvenOnAFasterMachine) {
  const Board board = compared(run_on(0.5, 1.2), run_on(1));
  EXPECT_TRUE(amy_in(board).regression);
  EXPECT_EQ(change_of(*board.entry_named("amy")), "+20%");
  EXPECT_FALSE(amy_in(compared(run_on(0.5, 1.2), run_on(1), 25)).regression);
  EXPECT_FALSE(amy_in(compared(run_on(0.5, 1.2), run_on(1), std::nullopt)).regression);
}

TEST(Baseline, UnchangedFilesCannotHaveSlowedDown) {
  Record before = run_on(1);
  Record now = run_on(1, 1.3);
  before.boards[0].entries[1].sha256 = now.boards[0].entries[1].sha256 = "same";
  EXPECT_FALSE(amy_in(compared(now, before)).regression);
  now.boards[0].entries[1].library_sha256s = {"new"};
  EXPECT_TRUE(amy_in(compared(now, before)).regression);
}

TEST(Baseline, ANoisySpellThatSparesTheEntryIsSeenThrough) {
  const std::map<std::string, double> slowed{{"tuned", 1.69}, {"plain", 1.3}, {"amy", 1}};
  Record before = run_on(1);
  for (EntryResult& entry : before.boards[0].entries) {
    for (Sample& sample : entry.samples)
      sample.ns *= sample.round >= 15 ? slowed.at(entry.name) : 1;
  }
  EXPECT_NEAR(*amy_in(compared(run_on(1), before)).ratio, 1, 0.03);
}

TEST(Baseline, ABuiltInThatGotFasterLeavesTheGateUndecided) {
  const Record now = record_of({timed_entry("tuned", 100, true), timed_entry("plain", 9000, true),
                                timed_entry("amy", 1000)});
  const Board board = compared(now, run_on(1));
  EXPECT_FALSE(board.entry_named("plain")->change->regression);
  EXPECT_TRUE(amy_in(board).undecided);
  EXPECT_TRUE(fails_gate({.boards = {board}}));
  EXPECT_THAT(regression_of(board, *board.entry_named("amy")), HasSubstr("may take longer"));
}

TEST(Baseline, NewMissingBrokenAndMendedEntriesAreShown) {
  const Record before = record_of({timed_entry("tuned", 200, true), timed_entry("amy", 900),
                                   timed_entry("gone", 5), failed_entry("bo", "")});
  const Board board = compared(record_of({timed_entry("tuned", 200, true), failed_entry("amy", ""),
                                          timed_entry("bo", 7), timed_entry("cy", 9)}),
                               before);
  EXPECT_EQ(change_of(*board.entry_named("amy")), "broke");
  EXPECT_TRUE(amy_in(board).regression);
  EXPECT_EQ(change_of(*board.entry_named("bo")), "fixed");
  EXPECT_EQ(change_of(*board.entry_named("cy")), "new");
  EXPECT_THAT(board.baseline->missing, ElementsAre("gone"));
}

TEST(Baseline, UnlikeRunsAreNeverCompared) {
  Record other_workload = run_on(1, 0.5);
  other_workload.boards[0].workload = "cube/random/2";
  Record other_clock = run_on(1, 0.5);
  other_clock.boards[0].clock = "all-in";
  const std::vector<std::pair<Record, const char*>> unlike{
      {other_workload, "workload is cube/random/2"},
      {other_clock, "on the all-in clock"},
      {{}, "no board"},
      {record_of({timed_entry("amy", 1)}), "No built-in was timed"}};
  for (const auto& [before, message] : unlike) {
    const Board board = compared(run_on(1), before);
    EXPECT_TRUE(fails_gate({.boards = {board}}));
    EXPECT_FALSE(fails_gate({.boards = {compared(run_on(1), before, std::nullopt)}}));
    EXPECT_THAT(board.warnings.at(0).message, HasSubstr(message));
  }
}

TEST(Baseline, ALargeChangeFailsEvenIfTheRoundsAreTooFewToBeSure) {
  Record now = run_on(1, 1.42);
  for (EntryResult& entry : now.boards[0].entries) entry.samples.resize(3);
  const Board board = compared(now, run_on(1));
  EXPECT_TRUE(amy_in(board).regression);
  EXPECT_THAT(regression_of(board, *board.entry_named("amy")), HasSubstr("too few rounds"));
}

TEST(Baseline, WhatTheGateCannotJudgeIsSaid) {
  const Record renamed = record_of({timed_entry("tuned", 200, true), timed_entry("ann", 1000)});
  EXPECT_TRUE(fails_gate({.boards = {compared(renamed, run_on(1))}}));
  Record with_newcomer = run_on(1, 1.08);
  with_newcomer.boards[0].entries.push_back(timed_entry("cy", 9));
  const Board board = compared(with_newcomer, run_on(1));
  EXPECT_FALSE(fails_gate({.boards = {board}}));
  EXPECT_THAT(board.warnings, ElementsAre(testing::Field(&Warning::code, "not-gated"),
                                          testing::Field(&Warning::code, "gate-undecided")));
}

TEST(Baseline, ARecordWithoutSamplesStillServes) {
  Record before = run_on(2);
  for (EntryResult& entry : before.boards[0].entries) entry.samples.clear();
  EXPECT_TRUE(amy_in(compared(run_on(1, 1.2), before)).regression);
}

TEST(History, TheNewestRunLeadsAndOlderBoardsAreCarriedOver) {
  std::vector<Record> records{run_on(1, 2), run_on(5), run_on(1)};
  records[0].started = "2027-03-01T00:00:00Z";
  records[2].boards[0].suite = "short";
  const Record latest = take_latest(records);
  EXPECT_EQ(latest.started, "2027-03-01T00:00:00Z");
  ASSERT_EQ(latest.boards.size(), 2);
  EXPECT_EQ(latest.boards[1].warnings.at(0).code, "carried-over");
  EXPECT_FALSE(trend_of(latest.boards[1], latest, records));

  const Trend trend = trend_of(latest.boards[0], latest, records).value();
  EXPECT_EQ(trend.anchor, "tuned");
  EXPECT_NEAR(*trend.values[1].at(0), 5, 0.05);
  EXPECT_NEAR(*trend.values[1].at(1), 10, 0.1);
}

}  // namespace
}  // namespace pb::test
