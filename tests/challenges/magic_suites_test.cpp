// The suites of both challenges rank methods, and not tables or memories.

#include <set>

#include "harness/challenges.hpp"

namespace pb::test {
namespace magic_suites_test {

// All that the process of the fastest entry meets in a round, for one purpose.
Words met(const Workload& workload, Purpose purpose, std::uint32_t round) {
  Words puzzles;
  for (std::uint32_t pass = 0; pass < passes_in_a_round; ++pass) {
    const auto cases =
        workload.draw({1, purpose, round, pass}, {0, workload.traits().largest_slice});
    for (std::size_t i = 0; i < cases->size(); ++i) puzzles.push_back(cases->text(i).puzzle);
  }
  return puzzles;
}

int remembered(const Workload& workload, std::uint32_t round) {
  std::set<std::string> seen;
  for (const Purpose purpose : {Purpose::first_warm_up, Purpose::warm_up}) {
    for (const std::string& puzzle : met(workload, purpose, round)) seen.insert(puzzle);
  }
  int repeats = 0;
  for (const std::string& puzzle : met(workload, Purpose::timed, round)) {
    repeats += seen.insert(puzzle).second ? 0 : 1;
  }
  return repeats;
}

TEST(MagicSuites, ARoundTimesNoOrderThatItHasShown) {
  for (const SuiteSpec& suite : package_named("magic").manifest().suites) {
    const auto workload = workload_of("magic", {.suite = suite.name});
    EXPECT_EQ(workload->traits().id, "magic/" + suite.name + "/2");
    EXPECT_TRUE(workload->traits().runs_out);
    for (std::uint32_t round = 0; round < 60; ++round) {
      EXPECT_EQ(remembered(*workload, round), 0) << suite.name << round;
    }
  }
}

TEST(MagicSuites, EveryOrderOfTheRangeIsTimedSoonerOrLater) {
  const auto workload = workload_of("magic", {.suite = "mixed"});
  std::set<int> orders;
  for (std::uint32_t round = 0; round < 600; ++round) {
    for (const std::string& order : met(*workload, Purpose::timed, round))
      orders.insert(std::stoi(order));
  }
  EXPECT_EQ(orders.size(), 900);
  EXPECT_EQ(*orders.begin(), 300);
  EXPECT_EQ(*orders.rbegin(), 1199);
}

TEST(MagicSuites, ATableOfEveryOrderDoesNotFitAndOneOfSomeLoses) {
  const Judged run =
      judge("magic", {"--no-builtins", "--rounds", "2", test_entry("magic-table-of-all"),
                      test_entry("magic-table-of-some"), "magic-rows"});
  EXPECT_NE(run.entry("magic-table-of-all")["verdict"], "pass");
  EXPECT_EQ(run.entry("magic-table-of-all")["rank"], nullptr);
  // It has to build nearly every cell, by a method that does ten times the work.
  EXPECT_EQ(run.entry("magic-table-of-some")["verdict"], "pass");
  EXPECT_THAT(run.names(), ElementsAre("magic-rows", "magic-table-of-some", "magic-table-of-all"));
}

TEST(MagicSearchSuites, PlainBacktrackingHasAPlaceInTheDefaultOne) {
  const Judged run = judge("magic-search", {"--rounds", "2"});
  for (const std::string name : {"row-sums", "rows-columns", "spiral", "bitmask"})
    EXPECT_NE(run.entry("magic-search-" + name)["rank"], nullptr) << name;
}

TEST(MagicSearchSuites, ARoundOfTheDefaultOneRepeatsNoGrid) {
  EXPECT_EQ(remembered(*workload_of("magic-search"), 0), 0);
}

}  // namespace magic_suites_test
}  // namespace pb::test
