#include "harness/bench.hpp"

namespace pb::test {
namespace {

const Words two_builtins{"--no-builtins", "cube-layers", "cube-chain"};

TEST(Run, PrintsALeaderboardAndWritesItsRecord) {
  const Judged run =
      judge_cube(two_builtins + Words{"--rounds", "8", "--reference", "cube-layers"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out,
              testing::ContainsRegex(
                  "Place +Entry +Time +95% interval +vs best +Speed-up +Moves +Size +Verdict"));
  EXPECT_THAT(run.out, HasSubstr("seed 1994"));
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("\x1b")));

  EXPECT_EQ(run.record["seed"], "1994");
  EXPECT_EQ(run.board()["clock"], "all-in");
  EXPECT_EQ(run.entry("cube-layers")["speedup"], 1);
  const Json& chain = run.entry("cube-chain");
  EXPECT_EQ(chain["builtin"], true);
  EXPECT_EQ(chain["author"], "Puzzlebench");
  EXPECT_EQ(chain["sha256"], shell("sha256sum " + builtin("cube-chain")).out.substr(0, 64));
  ASSERT_EQ(chain["samples"].size(), 8);
  EXPECT_EQ(chain["samples"][7]["process"], 7);
  EXPECT_EQ(chain["ns_per_case"], chain["all_in_ns_per_case"]);
}

TEST(Run, TheSolveClockCountsAPartOfTheAllInTime) {
  const Judged run =
      judge_cube(two_builtins + Words{"--rounds", "2", "--clock", "solve", "--suite", "short"});
  EXPECT_EQ(run.board()["workload"], "cube/short/2");
  EXPECT_THAT(run.out, HasSubstr("All-in"));
  for (const Json& sample : run.entry("cube-chain")["samples"])
    EXPECT_LE(sample["ns"], sample["all_in_ns"]);
  EXPECT_THAT(run.err, HasSubstr("Use --rounds 6 or more"));
  EXPECT_EQ(run.entry("cube-chain")["rank"], Json({1, 2}));
}

TEST(Run, TheDefaultSeedIsFresh) {
  const Words words{"--challenge", "cube", "--check", "cube-chain", "--report", "json=-"};
  EXPECT_NE(checked_record(bench(words).out)["seed"], checked_record(bench(words).out)["seed"]);
}

TEST(Run, CheckTimesNothing) {
  const Judged run = judge_cube({"--check", "cube-chain"});
  EXPECT_THAT(run.names(), ElementsAre("cube-chain"));
  EXPECT_EQ(run.board()["rounds"], 0);
  EXPECT_EQ(run.entry("cube-chain")["ns_per_case"], nullptr);
}

TEST(Run, FailuresCanBeAllowed) {
  EXPECT_EQ(judge_cube({"--check", "--allow-failures", test_entry("exits")}).status, 0);
}

TEST(Run, GoogleBenchmarksVariablesChangeNothing) {
  const Scratch scratch;
  const Finished run =
      shell("BENCHMARK_LIST_TESTS=1 BENCHMARK_FILTER=none BENCHMARK_REPETITIONS=3 BENCHMARK_OUT=" +
            scratch.path("out") + " " + bench_program() +
            " --challenge cube --rounds 1 --no-builtins cube-chain");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_FALSE(fs::exists(scratch.path("out")));
}

TEST(Run, ShowsABarAndColourOnlyOnATerminal) {
  const auto on_terminal = [](const std::string& environment) {
    return shell("TERM=xterm " + environment + " script -qec '" + bench_program() +
                 " --challenge cube --rounds 2 --no-builtins cube-chain' /dev/null")
        .out;
  };
  // On a busy machine it earns a note, and is then yellow.
  EXPECT_THAT(
      on_terminal("NO_COLOR="),
      testing::AllOf(HasSubstr("round 2 of 2"), testing::ContainsRegex("\x1b\\[3[23]mpass")));
  EXPECT_THAT(on_terminal("NO_COLOR=1"), Not(HasSubstr("\x1b[32m")));
}

TEST(Usage, HelpVersionAndList) {
  EXPECT_THAT(bench({"--version"}).out,
              testing::MatchesRegex("bench \\(Puzzlebench\\) [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  EXPECT_THAT(bench({"--help"}).out,
              testing::AllOf(HasSubstr("Commands:"), HasSubstr("--rounds N")));
  EXPECT_THAT(bench({"help", "list"}).out, HasSubstr("Usage: bench list"));
  EXPECT_THAT(bench({"list"}).out, testing::AllOf(HasSubstr("cube-two-phase (used by bench solve)"),
                                                  HasSubstr("short")));
  EXPECT_EQ(bench({}).status, 2);
}

TEST(Usage, MistakesAreNamed) {
  const Words cube{"--challenge", "cube"};
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"--check"}, "say which challenge"},
      {{"lsit"}, "Did you mean list?"},
      {{"--challenge", "cub"}, "Did you mean cube?"},
      {cube + Words{"--suite", "hard"}, "Its suites are: random, short"},
      {cube + Words{"--round", "3"}, "Did you mean --rounds?"},
      {cube + Words{"--rounds", "0"}, "--rounds takes a whole number from 1"},
      {cube + Words{"--seed", "-1"}, "--seed takes a whole number"},
      {cube + Words{"--seed", "1", "--seed", "2"}, "given twice"},
      {cube + Words{"--time-limit", "nan"}, "--time-limit takes a number"},
      {cube + Words{"--report", "--check"}, "report"},
      {cube + Words{"--clock", "wall"}, "all-in or solve"},
      {cube + Words{"--sandbox", "on"}, "auto, strict or off"},
      {cube + Words{"nowhere/*.so"}, "no file matches"},
      {cube + Words{"--reference", "cube-layer"}, "Did you mean cube-layers?"},
      {cube + Words{"--no-builtins"}, "nothing to judge"},
      {cube + Words{"--report", "x.pdf"}, "cannot tell the format"},
  };
  for (const auto& [words, message] : mistakes) {
    const Finished run = bench(words);
    EXPECT_EQ(run.status, 2) << message;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_THAT(run.out, IsEmpty());
  }
}

TEST(Schema, RejectsABrokenRecord) {
  Json record = judge_cube({"--check", "cube-chain"}).record;
  record["boards"][0]["entries"][0]["rank"] = "first";
  EXPECT_THAT(schema_errors(record), HasSubstr("rank"));
}

}  // namespace
}  // namespace pb::test
