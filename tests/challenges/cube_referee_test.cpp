#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "challenges/cube/cases.hpp"
#include "challenges/cube/cycle.hpp"
#include "challenges/cube/referee.hpp"
#include "harness/property.hpp"
#include "registry/registry.hpp"

namespace pb::cube {
namespace {

using testing::HasSubstr;

constexpr Turn r{right};
constexpr Turn u{up};

// The ruling on a solve of `scramble` in which each call makes the given turns.
Ruling watch(const std::vector<Turn>& scramble, const std::vector<std::vector<Turn>>& calls,
             int result) {
  const Case puzzle = Case::scrambled(scramble);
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
    const auto workload = challenge_named("cube").workload({suite});
    const auto few = workload->draw({9}, {5, 3});
    const auto many = workload->draw({9}, {0, 2000});
    EXPECT_EQ(few->text(2).puzzle, many->text(7).puzzle);
    std::set<std::string> distinct;
    for (std::size_t i = 0; i < many->size(); ++i) distinct.insert(many->text(i).puzzle);
    EXPECT_EQ(distinct.size(), many->size());
  }
}

TEST(CubeCases, ForgedTicksGiveNoNegativeFigure) {
  const auto cases = make_cases({Case::scrambled({r})}, 100, Clock::solve);
  const struct {
    Answer answer{.calls = 1, .result = 1, .ends_solved = 1};
    Ticks ticks{.timer = 900, .convert_in = UINT64_MAX, .solve = UINT64_MAX - 5};
  } forged;
  const Findings findings =
      cases->check({0, 1}, Scrutiny::timed, {std::as_bytes(std::span(&forged, 1))});
  ASSERT_FALSE(findings.fault);
  EXPECT_EQ(findings.figures.at("solve_ns").value(), 0);
  EXPECT_EQ(findings.figures.at("converter_ns").value(), 0);
}

TEST(CubeCases, NoBytesFromARunnerPassOrUpsetTheReferee) {
  test::check_property(
      [](const std::vector<std::uint8_t>& noise, std::uint8_t calls, bool watched) {
        Random random({});
        const auto cases = make_cases({Case::uniform(random)}, 100);
        const Answer plausible{.calls = calls, .result = 1, .states = calls + 1U};
        std::vector<std::byte> bytes(sizeof plausible + noise.size() * sizeof(Cube) * 2);
        for (std::size_t i = 0; i < bytes.size() && !noise.empty(); ++i) {
          bytes[i] = std::byte{noise[i % noise.size()]};
        }
        if (calls % 2 == 0) std::memcpy(bytes.data(), &plausible, sizeof plausible);
        RC_ASSERT(cases->check({0, 1}, watched ? Scrutiny::watched : Scrutiny::timed, {bytes})
                      .fault.has_value());
      });
}

}  // namespace
}  // namespace pb::cube
