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

const Words all_in{"--clock", "all-in"};

TEST(Cheats, NoProcessMeetsACubeTwice) {
  for (const char* suite : {"random", "short"}) {
    EXPECT_EQ(passing("remembers-answers", {"--suite", suite})["verdict"], "pass");
  }
}

TEST(Cheats, WorkInAConverterIsNotedAndCountedAllIn) {
  const Json entry = passing("works-in-converter");
  EXPECT_THAT(entry["notes"], testing::Contains("heavy-converter"));
  EXPECT_GE(entry["all_in_ns_per_case"], 99'000);
}

TEST(Cheats, StallsAreInTheTime) {
  // They cost 100 microseconds a cube on average, though nearly all cubes have none.
  EXPECT_GE(passing("stalls", all_in, "20")["mean_ns_per_case"], 50'000);
}

TEST(Cheats, SleepingHidesNoWork) {
  const Json entry = passing("sleeps", all_in);
  EXPECT_GE(entry["ns_per_case"], 49'000);
  EXPECT_THAT(entry["notes"], testing::Contains("waits"));
}

TEST(Unruly, EntriesThatHarmNobodyPass) {
  for (const char* name : {"chatters", "closes-output", "hangs-on-unload"}) {
    EXPECT_EQ(passing(name)["rank"], Json({1, 1})) << name;
  }
}

TEST(Unruly, TheStackDoesNotCountAgainstTheMemoryLimit) {
  EXPECT_EQ(passing("uses-the-stack", {"--memory-limit", "48"})["verdict"], "pass");
}

}  // namespace
}  // namespace pb::test
