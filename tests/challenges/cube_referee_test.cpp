#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "challenges/cube/referee/cycle.hpp"
#include "challenges/cube/referee/faults.hpp"
#include "harness/challenges.hpp"
#include "harness/property.hpp"

namespace pb::cube {
namespace cube_referee_test {

using testing::HasSubstr;

constexpr Turn r{right};
constexpr Turn u{up};

// The ruling on a solve of `scramble` in which each call makes the given turns.
Ruling watch(const std::vector<Turn>& scramble, const std::vector<std::vector<Turn>>& calls,
             int result) {
  const Puzzle puzzle = Puzzle::scrambled(scramble);
  std::vector<Cube> states{puzzle.cube};
  for (const std::vector<Turn>& turns : calls) states.push_back(turned(states.back(), turns));
  return referee_watched(puzzle, {static_cast<std::uint32_t>(calls.size()), result}, states);
}

Verdict verdict_of(const Ruling& ruling) {
  return ruling.fault ? ruling.fault->verdict : Verdict::pass;
}

TEST(CubeReferee, ASolvedCubeMayBeLeftAloneOrTakenRound) {
  EXPECT_EQ(verdict_of(watch({}, {{}}, 1)), Verdict::pass);
  EXPECT_EQ(verdict_of(watch({}, {{r}, {r.inverse()}}, 1)), Verdict::pass);
}

TEST(CubeReferee, ASolveMayRepeatAPositionAndPassThroughSolved) {
  const Ruling ruling = watch({r}, {{u}, {u.inverse()}, {r.inverse()}, {u}, {u.inverse()}}, 1);
  EXPECT_EQ(verdict_of(ruling), Verdict::pass);
  EXPECT_EQ(to_string(ruling.turns), "U U' R' U U'");
}

TEST(CubeReferee, TheLastCallMustMoveToo) {
  EXPECT_EQ(verdict_of(watch({r}, {{r.inverse()}, {}}, 1)), Verdict::bad_move);
  EXPECT_EQ(verdict_of(watch({}, {{}, {}}, 1)), Verdict::bad_move);
}

TEST(CubeReferee, AHalfTurnIsNamed) {
  const Ruling ruling = watch({r, r}, {{r, r}}, 1);
  ASSERT_EQ(verdict_of(ruling), Verdict::bad_move);
  EXPECT_EQ(ruling.fault->detail, "call 1 made a half turn, R2");
}

TEST(CubeReferee, OneOnAnUnsolvedCubeIsWrongWithOrWithoutAMove) {
  EXPECT_EQ(verdict_of(watch({r, u}, {{}}, 1)), Verdict::wrong_answer);
  EXPECT_EQ(verdict_of(watch({r, u}, {{u.inverse()}}, 1)), Verdict::wrong_answer);
}

TEST(CubeReferee, ALoopIsNamedWithItsStartAndLength) {
  std::vector<std::vector<Turn>> calls{{{front}}, {{left}}};
  for (int i = 0; i < 500; ++i) calls.insert(calls.end(), {{r}, {u}});
  const Ruling ruling = watch({r}, calls, 0);
  ASSERT_EQ(verdict_of(ruling), Verdict::move_loop);
  EXPECT_THAT(ruling.fault->detail, HasSubstr("from call 3 it repeats R U, a cycle of 210 moves"));
}

TEST(CubeReferee, AWanderHasNoCycle) {
  Random random({1});
  EXPECT_FALSE(find_cycle(random_scramble(random, 1000)));
}

TEST(CubeCases, ACaseDependsOnItsIndexAndNotOnHowManyAreDrawn) {
  for (const char* suite : {"random", "short"}) {
    const auto workload = test::workload_of("cube", {suite});
    const auto few = workload->draw({9}, {5, 3});
    const auto many = workload->draw({9}, {0, 2000});
    EXPECT_EQ(few->text(2).puzzle, many->text(7).puzzle);
    std::set<std::string> distinct;
    for (std::size_t i = 0; i < many->size(); ++i) distinct.insert(many->text(i).puzzle);
    EXPECT_EQ(distinct.size(), many->size());
  }
}

TEST(CubeCases, ForgedTicksGiveNoTime) {
  const Puzzles puzzles = test::workload_of("cube", {.clock = "solve"})->read({"f", "R"});
  test::Written call = test::written(*puzzles.cases, 0);
  std::byte* const output =
      call.answer.data() - static_cast<std::int64_t>(call.word(answer_argument));
  store(output, Answer{.calls = 1, .result = 1, .ends_solved = 1});
  store(output + sizeof(Answer), Ticks{.convert_in = UINT64_MAX, .solve = UINT64_MAX - 5});
  const CheckResult checked = puzzles.cases->check({0, 1}, CheckMode::timed, {call.answer});
  ASSERT_FALSE(checked.fault);
  EXPECT_EQ(checked.figures.at("solve_ns").value(), 0);
  EXPECT_EQ(checked.figures.at("converter_ns").value(), 0);
}

TEST(CubeCases, NoBytesFromARunnerPassOrUpsetTheReferee) {
  const auto cases =
      test::workload_of("cube", {.settings = {{"move-limit", "100"}}})->draw({}, {0, 1});
  const test::Written call = test::written(*cases, 0);
  test::check_property([&](const std::vector<std::uint8_t>& noise, std::uint8_t calls,
                           bool watched) {
    std::vector<std::byte> bytes = call.answer;
    bytes.resize(bytes.size() + (calls % 3 == 0 ? noise.size() : calls + 1U) * sizeof(Cube));
    std::byte* const output = bytes.data() - static_cast<std::int64_t>(call.word(answer_argument));
    for (std::size_t i = 0; i < bytes.size() - call.answer.size() && !noise.empty(); ++i) {
      bytes[call.answer.size() + i] = output[i % sizeof(Answer)] =
          std::byte{noise[i % noise.size()]};
    }
    if (calls % 2 == 0) store(output, Answer{.calls = calls, .result = 1});
    RC_ASSERT(cases->check({0, 1}, watched ? CheckMode::watched : CheckMode::timed, {bytes})
                  .fault.has_value());
  });
}

}  // namespace cube_referee_test
}  // namespace pb::cube
