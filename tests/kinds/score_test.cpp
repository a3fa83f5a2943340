#include "harness/examples.hpp"
#include "judge/scheduling/budget.hpp"

namespace pb::test {
namespace {

class Allocator : public ExampleTest {
 protected:
  Allocator() : ExampleTest("allocator") {}

  // Without time in it, the score is the same on every machine.
  void score_space_alone() const { edit("referee.cpp", "100'000, 0.25", "100'000, 0"); }
};

TEST_F(Allocator, IsSound) { expect_sound(); }

TEST_F(Allocator, AFailingScriptIsShrunkAndItsOperationIsNamed) {
  const std::string rare =
      scratch.write("rare.c", changed("entries/pass/never-frees.c", "heap_grow((",
                                      "heap_grow(bytes > 5000 && bytes < 6000 ? 8 : ("));
  const Judged run = judge(folder, {"--check", rare, file("entries/wrong-answer/overlaps.c")});
  EXPECT_THAT(run.entry("overlaps")["failure"]["happened"],
              testing::ContainsRegex("overlaps another\n.*operation [0-9]: heap_resize"));
  EXPECT_THAT(run.entry("rare")["failure"]["happened"], HasSubstr("not inside the heap"));
  EXPECT_LT(Json::parse(run.entry("rare")["failure"]["case"].get<std::string>())["operations"],
            2000);
  EXPECT_EQ(shell(run.entry("overlaps")["failure"]["reproduce"]).status, 1);
}

// Only a watched block has all its bytes filled.
TEST_F(Allocator, AnEntryThatCopiesOnlyWhenWatchedLoses) {
  const std::string lazy = scratch.write(
      "lazy.c", changed("entries/pass/never-frees.c", "memmove(heap_alloc(bytes), block, bytes)",
                        "memmove(heap_alloc(bytes), block, bytes > 99 && !memcmp(block, "
                        "(char[16]){0}, 16) ? 0 : bytes)"));
  const Judged run = judge(folder, {"--rounds", "2", "--no-builtins", lazy});
  EXPECT_EQ(run.entry("lazy")["detail"], "lost the contents of a block");
  EXPECT_NE(run.entry("lazy")["failure"]["stage"], "gate");
}

TEST_F(Allocator, EveryReportAndTheWinnerFollowTheScore) {
  score_space_alone();
  scratch.copy(file("entries/pass/never-frees.c"), "sent/quick.c");
  scratch.copy(file("reference.c"), "sent/thrifty.c");
  const std::string contest = scratch.write(
      "contest.toml", "challenges = 'allocator'\nsubmissions = 'sent'\nrounds = 8\nseed = 1\n");
  Words arguments{"--contest", contest, "--no-builtins", "--feedback", scratch.path("feedback")};
  for (const std::string format : {"json", "csv", "md", "html", "junit", "gbench", "action"})
    arguments = arguments + Words{"--report", format + "=" + scratch.path(format)};
  const Finished run = bench(arguments);
  const Json record = checked_record(read(scratch.path("json")));
  const Json& best = record["boards"][0]["entries"][0];
  EXPECT_EQ(best["name"], "thrifty");
  EXPECT_EQ(best["rank"], Json({1, 1}));
  EXPECT_EQ(record["contest"]["award"]["decided_by"], "score");
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("Winner: thrifty"),
                                      HasSubstr("Space used (%), higher wins")));
  const std::string digits = std::to_string(best["score"].get<double>()).substr(0, 4);
  for (const char* file : {"csv", "md", "html", "junit", "gbench", "feedback/thrifty.txt"})
    EXPECT_THAT(read(scratch.path(file)), HasSubstr(digits)) << file;
  const Json action = Json::parse(read(scratch.path("action")));
  EXPECT_LT(action[0]["value"], action[1]["value"]);
  EXPECT_EQ(bench({"report", scratch.path("json"), "--report", "csv=-"}).out,
            read(scratch.path("csv")));
}

TEST_F(Allocator, AWorseScoreIsARegression) {
  score_space_alone();
  const std::string before = scratch.path("before.json");
  const Words run{"--challenge", folder, "--rounds", "6", "--seed", "1"};
  bench(run + Words{"mine=" + file("entries/pass/segregated.c"), "--report", before});
  const Finished after = bench(run + Words{"mine=" + file("entries/pass/never-frees.c"),
                                           "--baseline", before, "--fail-on-regression", "10"});
  EXPECT_EQ(after.status, 1);
  EXPECT_THAT(after.out, testing::ContainsRegex("mine scores [0-9]+% worse"));
}

TEST_F(Allocator, MistakesInTheScoreAreThePackages) {
  edit("referee.cpp", "100'000, 0.25", "100'000, -0.25");
  fs::remove_all(file("entries"));
  EXPECT_THAT(bench({"challenge", "verify", folder}).out,
              HasSubstr("a longer time gives a better score"));
  edit("referee.cpp", "PbGetFigure(figures, \"use\")", "PbGetFigure(figures, \"used\")");
  const Finished run = bench({"--challenge", folder, "--rounds", "1"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err,
              testing::ContainsRegex("referee.cpp:[0-9]+: RefereeScore .* no figure 'used'"));
}

TEST_F(Allocator, OnlyTheListedHostFunctionsCanBeCalled) {
  const std::string other = scratch.write(
      "other.c", changed("entries/pass/never-frees.c", "return 0;", "return heap_shrink();"));
  EXPECT_EQ(judge(folder, {"--check", other}).entry("other")["verdict"], "compile-error");
  ASSERT_EQ(bench({"new", "--challenge", folder, scratch.path("mine")}).status, 0);
  ASSERT_EQ(shell("make -C " + scratch.path("mine")).status, 0);
  EXPECT_EQ(judge(folder, {"--check", scratch.path("mine/entry.so")}).status, 0);
  if (!has_dlls()) return;
  EXPECT_THAT(detail_for_dll(
                  "void heap_init(){} void heap_alloc(){} void heap_free(){} void heap_resize(){}"),
              HasSubstr("cannot run a DLL, since its entries call the host's functions"));
}

class Tour : public ExampleTest {
 protected:
  Tour() : ExampleTest("tour") {}
};

TEST_F(Tour, IsSound) { expect_sound(); }

TEST_F(Tour, LengthDecidesAndEqualToursTieWhateverTheirSpeed) {
  edit("challenge.toml", "budget = 0.05", "budget = 5");
  edit("entries/pass/two-opt.cpp", "milliseconds(35)", "seconds(4)");
  const std::string slow = scratch.write(
      "slow.c", changed("reference.c", "  for (int i = 0;",
                        "  for (volatile int i = 0; i < 5000000; ++i) {}\n  for (int i = 0;"));
  Words shards{"merge", "--report", "json=-"};
  for (const std::string number : {"1", "2"}) {
    shards.push_back(scratch.path(number + ".json"));
    bench({"--challenge", folder, "--seed", "1", "--rounds", "10", "--shard", number + "/2", slow,
           file("entries/pass/two-opt.cpp"), "--report", shards.back()});
  }
  const Judged run{{}, checked_record(bench(shards).out)};
  EXPECT_EQ(run.entry("two-opt")["rank"], Json({1, 1}));
  EXPECT_EQ(run.entry("slow")["rank"], Json({2, 3}));
  EXPECT_EQ(run.entry("reference")["rank"], Json({2, 3}));
  EXPECT_NEAR(run.entry("slow")["score"].get<double>(),
              run.entry("reference")["score"].get<double>(), 0.02);
}

TEST_F(Tour, TimeSavedOnOneCaseCannotBeSpentOnAnother) {
  const std::string saver =
      scratch.write("saver.c", changed("entries/timeout/takes-longer.c", "CLOCKS_PER_SEC * 6 / 100",
                                       "(xy[0] < 0.5 ? 70000 : 100)"));
  const Judged run = judge(folder, {"--rounds", "2", "--no-builtins", saver});
  EXPECT_EQ(run.entry("saver")["detail"], "went past the budget of 50.0 ms for a case");
}

TEST(TourBudget, ForgivesAFewSlightOverrunsAndNoGrossOne) {
  Budget budget(Seconds(1), true);
  EXPECT_FALSE(budget.charge("ann", Seconds(1.05)));
  EXPECT_FALSE(budget.charge("ann", Seconds(1.05)));
  EXPECT_FALSE(budget.charge("ann", Seconds(1)));
  EXPECT_TRUE(budget.charge("ann", Seconds(1.05)));
  EXPECT_TRUE(budget.charge("bo", Seconds(1.2)));
  EXPECT_TRUE(Budget(Seconds(1), false).charge("cy", Seconds(1.01)));
}

}  // namespace
}  // namespace pb::test
