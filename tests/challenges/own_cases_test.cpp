// What one process meets of the user's own puzzles.

#include <gmock/gmock.h>

#include <set>

#include "harness/challenges.hpp"

namespace pb::test {
namespace own_cases_test {

using Texts = std::multiset<std::string>;

Texts drawn(const Workload& workload, Purpose purpose, std::uint32_t round) {
  const Workload::Traits traits = workload.traits();
  Texts puzzles;
  for (std::uint32_t pass = 0; pass < traits.most_passes; ++pass) {
    const auto cases = workload.draw({7, purpose, round, pass}, {0, traits.largest_slice});
    for (std::size_t i = 0; i < cases->size(); ++i) puzzles.insert(cases->text(i).compact());
  }
  return puzzles;
}

// Each line is there twice.
std::unique_ptr<Workload> own(const std::string& challenge, const std::set<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return workload_of(challenge, {.suite = "cases", .own = NamedText{"own.txt", text + text}});
}

// They are of the kind that an entry warms up on.
std::set<std::string> some_puzzles(const std::string& challenge, std::size_t count) {
  const auto workload = workload_of(challenge);
  std::set<std::string> lines;
  for (std::uint64_t seed = 0; lines.size() < count; ++seed)
    lines.insert(workload->showcase(seed)->text(0).compact());
  return lines;
}

TEST(OwnCases, ARoundHasNoneTwiceAndItsWarmUpHasNoneAtAll) {
  for (const std::string challenge : {"cube", "wonders"}) {
    for (const std::size_t count : {1, 3, 64, 65, 100, 319, 700}) {
      const std::set<std::string> lines = some_puzzles(challenge, count);
      const auto workload = own(challenge, lines);
      ASSERT_TRUE(workload->traits().runs_out && workload->traits().can_warm_up);
      for (const Purpose purpose : {Purpose::timed, Purpose::calibration}) {
        const Texts timed = drawn(*workload, purpose, 3);
        EXPECT_GT(2 * timed.size(), count) << challenge;
        for (const std::string& puzzle : timed)
          ASSERT_EQ(timed.count(puzzle) * lines.count(puzzle), 1) << count << ": " << puzzle;
      }
      for (const std::string& puzzle : drawn(*workload, Purpose::warm_up, 3))
        ASSERT_FALSE(lines.contains(puzzle)) << count << ": " << puzzle;
    }
  }
}

TEST(OwnCases, TheRoundsTogetherReachTheWholeList) {
  const auto workload = own("cube", some_puzzles("cube", 500));
  std::set<std::string> met;
  for (std::uint32_t round = 0; round < 20; ++round)
    met.merge(drawn(*workload, Purpose::timed, round));
  EXPECT_EQ(met.size(), 500);
}

// Otherwise the time shown for that one would include the runner's cold start.
TEST(OwnCases, EachPuzzleOfAShortListTakesItsTurnToBeFirst) {
  const std::set<std::string> lines = some_puzzles("cube", 5);
  const auto workload = own("cube", lines);
  std::set<std::string> first;
  for (std::uint32_t round = 0; round < lines.size(); ++round)
    first.insert(workload->draw({1, Purpose::timed, round}, {0, lines.size()})->text(0).compact());
  EXPECT_EQ(first, lines);
}

}  // namespace own_cases_test
}  // namespace pb::test
