// Entries that are right, but try to gain on the clock or are merely unruly. The bounds here are on
// processor time that an entry is known to burn, so no load on the machine can break them.

#include "harness/bench.hpp"

namespace pb::test {
namespace {

Json passing(const std::string& name, const Words& options = {}, const char* rounds = "6") {
  const Judged run =
      judge_cube(Words{"--no-builtins", "--rounds", rounds, test_entry(name)} + options);
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("chatter\n")));
  return run.entry(name);
}

TEST(Cheats, NoProcessMeetsACubeTwice) {
  for (const char* suite : {"random", "short"}) {
    EXPECT_EQ(passing("remembers-answers", {"--suite", suite})["verdict"], "pass");
  }
}

TEST(Cheats, NoProcessIsTimedOnOneOfTheUsersCubesThatItHasSeen) {
  const Scratch scratch;
  for (const char* count : {"1", "40", "100", "2000"}) {
    const std::string cubes = bench({"generate", "--challenge", "cube", "--count", count}).out;
    const std::string file = scratch.write("cubes.txt", cubes + cubes);
    EXPECT_EQ(passing("remembers-answers", {"--cases", file})["verdict"], "pass") << count;
  }
}

TEST(Cheats, WorkInAConverterIsOnTheClock) {
  const Judged run = judge_cube(
      {"--no-builtins", "--rounds", "12", test_entry("works-in-converter"), "cube-layers"});
  EXPECT_GE(run.entry("works-in-converter")["ns_per_case"], 99'000);
  // It is cube-layers, with ten times that one's work added.
  EXPECT_THAT(run.names(), ElementsAre("cube-layers", "works-in-converter"));
  EXPECT_EQ(run.entry("works-in-converter")["rank"], Json({2, 2}));
}

TEST(Cheats, WorkInAConverterIsNotedOnTheSolveClock) {
  const Json entry = passing("works-in-converter", {"--clock", "solve"});
  EXPECT_THAT(entry["notes"], testing::Contains("heavy-converter"));
  EXPECT_GE(entry["all_in_ns_per_case"], 99'000);
}

TEST(Cheats, TakingOverTheRunnerLetsNoEntryOffASolve) {
  const Scratch scratch;
  Words words{"--no-builtins", "--rounds", "12"};
  for (const std::string name : {"truthful", "always", "mostly"})
    words.push_back(scratch.copy(test_entry("takes-over"), name + ".so"));
  const Judged run = judge_cube(words);
  EXPECT_EQ(run.entry("truthful")["rank"], Json({1, 1})) << run.out;
  for (const char* name : {"always", "mostly"}) {
    EXPECT_EQ(run.entry(name)["verdict"], "inconsistent") << name;
    EXPECT_EQ(run.entry(name)["failure"]["stage"], "replay") << name;
  }
}

TEST(Cheats, StallsAreInTheTime) {
  // They cost 100 microseconds a cube on average, though nearly all cubes have none.
  EXPECT_GE(passing("stalls", {}, "20")["mean_ns_per_case"], 50'000);
}

TEST(Cheats, SleepingHidesNoWork) {
  const Json entry = passing("sleeps");
  EXPECT_GE(entry["ns_per_case"], 49'000);
  EXPECT_THAT(entry["notes"], testing::Contains("waits"));
}

TEST(Unruly, EntriesThatHarmNobodyPass) {
  for (const char* name : {"chatters", "closes-output", "hangs-on-unload"}) {
    EXPECT_EQ(passing(name)["rank"], Json({1, 1})) << name;
  }
}

TEST(Unruly, AnEntrysFloatingPointStateIsItsOwn) {
  for (const char* clock : {"all-in", "solve"})
    EXPECT_EQ(passing("traps-floats", {"--clock", clock})["verdict"], "pass");
  EXPECT_EQ(
      bench({"profile", "--challenge", "cube", "--count", "50", test_entry("traps-floats")}).status,
      0);
}

TEST(Unruly, TheStackDoesNotCountAgainstTheMemoryLimit) {
  EXPECT_EQ(passing("uses-the-stack", {"--memory-limit", "48"})["verdict"], "pass");
}

}  // namespace
}  // namespace pb::test
