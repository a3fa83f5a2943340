// The default suites have too many cases for an entry to ship or remember the answers.

#include <algorithm>
#include <set>

#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "scramblers/exact-cover/counter.hpp"
#include "scramblers/exact-cover/families.hpp"

namespace pb::test {
namespace default_suites_test {

TEST(DefaultSuites, ATableOfHandsIsRankedInTheGameSuiteAlone) {
  const Words run{"--rounds", "2", test_entry("wonders-table")};
  EXPECT_EQ(judge("wonders", run + Words{"--suite", "game"}).entry("wonders-table")["verdict"],
            "pass");
  const Judged usual = judge("wonders", run);
  EXPECT_EQ(usual.entry("wonders-table")["verdict"], "unsupported");
  EXPECT_EQ(usual.entry("wonders-table")["rank"], nullptr);
  EXPECT_NE(usual.entry("wonders-recursion")["rank"], nullptr);
  EXPECT_NE(usual.entry("wonders-closed-form")["rank"], nullptr);
}

// Each count is at least what one process can be timed on.
TEST(DefaultSuites, HardlyEverRepeatACase) {
  for (const auto& [name, count] : {std::pair<std::string, std::size_t>("wonders", 81'920),
                                    {"spiral", 900},
                                    {"arrangements", 900},
                                    {"assignment", 5120},
                                    {"exact-cover", 280}}) {
    const auto workload = workload_of(name);
    const auto cases = workload->draw({1, Purpose::showcase}, {0, count});
    std::set<std::string> seen;
    for (std::size_t i = 0; i < count; ++i) seen.insert(cases->text(i).puzzle);
    EXPECT_GE(seen.size(), count - count / 200) << name;
  }
}

TEST(DefaultSuites, TheSolutionsOfPlainQueensAreOfNoUse) {
  using namespace exact_cover;
  Random random({1});
  const Instance crooked = crooked_queens(9, random);
  std::set<std::set<std::uint32_t>> plain;
  count_solutions(queens(9), 0, UINT64_MAX,
                  [&](auto options) { plain.emplace(options.begin(), options.end()); });
  std::int64_t shared = 0;
  const Count all = count_solutions(crooked, 0, UINT64_MAX, [&](auto options) {
    shared += static_cast<std::int64_t>(plain.count({options.begin(), options.end()}));
  });
  EXPECT_GT(all.found, 100);
  EXPECT_LT(shared, all.found / 20);
}

TEST(DefaultSuites, SpacedPairsAreSolvableOnlyIfAskedToBe) {
  check_property([](std::uint32_t seed, bool solvable) {
    Random random({seed});
    const auto instance = exact_cover::spaced_pairs(2 + seed % 6, solvable, random);
    RC_ASSERT(exact_cover::count_solutions(instance, 1).found == (solvable ? 1 : 0));
  });
}

}  // namespace default_suites_test
}  // namespace pb::test
