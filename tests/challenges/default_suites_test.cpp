// The default suites have too many cases for an entry to ship or remember the answers.

#include <algorithm>
#include <set>

#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "scramblers/exact-cover/counter.hpp"
#include "scramblers/exact-cover/families.hpp"
#include "support/text.hpp"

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

// A workload's id promises the same cases for a seed, in every release.
TEST(DefaultSuites, KeepTheirCasesWhileTheyKeepTheirIds) {
  struct Pinned {
    const char* challenge;
    const char* id;
    std::uint32_t gate;
    std::uint32_t timed;
  };
  const auto signature = [](const Cases& cases) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      for (const unsigned char c : cases.text(i).puzzle) sum = sum * 31 + c;
    }
    return sum;
  };
  const std::vector<Pinned> all{
      {"cube", "cube/random/2", 625510819U, 1789311153U},
      {"magic", "magic/mixed/2", 1791891067U, 1333249621U},
      {"magic-search", "magic-search/order-5/1", 3425572425U, 2557910811U},
      {"magic-search", "magic-search/dense/1", 325471373U, 971217344U},
      {"exact-cover", "exact-cover/mixed/2", 2260077782U, 2459371449U},
      {"sudoku", "sudoku/classic/2", 2172160671U, 1206705332U},
      {"spiral", "spiral/mixed/2", 1586931423U, 269065936U},
      {"wonders", "wonders/piles/1", 85730493U, 1979509205U},
      {"arrangements", "arrangements/mixed/1", 2270514180U, 905955955U},
      {"assignment", "assignment/small/1", 1113239980U, 2898816553U},
  };
  for (const Pinned& pinned : all) {
    const auto workload =
        workload_of(pinned.challenge, {.suite = std::string(split(pinned.id, '/')[1])});
    const Workload::Traits traits = workload->traits();
    const Range last_cycle{traits.largest_slice - traits.cases_per_cycle, traits.cases_per_cycle};
    EXPECT_EQ(traits.id, pinned.id);
    EXPECT_EQ(signature(*workload->gate(7).cases), pinned.gate) << pinned.id;
    EXPECT_EQ(signature(*workload->draw({7, Purpose::timed, 2, 3}, last_cycle)), pinned.timed)
        << pinned.id;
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
