#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "harness/property.hpp"
#include "scramblers/cube/illegal.hpp"
#include "scramblers/cube/scramble.hpp"

namespace pb::cube {
namespace {

using test::check_property;
using testing::HasSubstr;

std::vector<Turn> turns_from(const std::vector<std::uint8_t>& numbers) {
  std::vector<Turn> turns;
  turns.reserve(numbers.size());
  for (const std::uint8_t number : numbers) turns.push_back(turn_numbered(number % turn_count));
  return turns;
}

Cube uniform(std::uint64_t seed) {
  Random random({seed});
  return stickers_of(uniform_pieces(random));
}

int order_of(const std::vector<Turn>& turns) {
  int order = 1;
  for (Cube cube = turned(solved, turns); cube != solved; cube = turned(cube, turns)) ++order;
  return order;
}

TEST(CubeModel, MatchesTheFigureInTheArticle) {
  std::string digits;
  for (const std::uint8_t colour : turned(solved, {right, false})) digits += std::to_string(colour);
  EXPECT_EQ(digits, "005005005111111111220220220333333333442442442554554554");
}

TEST(CubeModel, TheFaceletStringHasTheBackUpright) {
  EXPECT_EQ(facelets(turned(solved, {up, true})).substr(45), "LLLBBBBBB");
}

TEST(CubeModel, SequencesHaveTheirKnownOrders) {
  EXPECT_EQ(order_of({{right}, {up}}), 105);
  EXPECT_EQ(order_of({{right}, {up, false}}), 63);
  EXPECT_EQ(order_of({{right}, {up}, {up}, {down, false}, {back}, {down, false}}), 1260);
}

TEST(CubeModel, HasTheKnownNumberOfPositionsAtEachDistance) {
  std::set<Cube> seen{solved};
  std::vector<Cube> frontier{solved};
  for (const std::size_t expected : {12, 114, 1068, 10011}) {
    std::vector<Cube> next;
    for (const Cube& cube : frontier) {
      for (int number = 0; number < turn_count; ++number) {
        const Cube after = turned(cube, turn_numbered(number));
        if (seen.insert(after).second) next.push_back(after);
      }
    }
    EXPECT_EQ(next.size(), expected);
    frontier = std::move(next);
  }
}

TEST(CubeProperty, TurnsCanBeUndone) {
  check_property([](std::uint64_t seed, const std::vector<std::uint8_t>& numbers) {
    std::vector<Turn> turns = turns_from(numbers);
    const Cube end = turned(uniform(seed), turns);
    std::ranges::reverse(turns);
    for (Turn& turn : turns) turn = turn.inverse();
    RC_ASSERT(turned(end, turns) == uniform(seed));
  });
}

TEST(CubeProperty, TurnsKeepACubeSolvableAndFlipItsParity) {
  check_property([](const std::vector<std::uint8_t>& numbers) {
    const Cube cube = turned(solved, turns_from(numbers));
    RC_ASSERT(!defect(cube));
    RC_ASSERT(needs_odd_turns(cube) == (numbers.size() % 2 == 1));
  });
}

TEST(CubeProperty, OneTurnIsRecognisedAndTwoAreNot) {
  check_property([](std::uint64_t seed, std::uint8_t first, std::uint8_t second) {
    const Cube cube = uniform(seed);
    const std::vector<Turn> turns = turns_from({first, second});
    RC_ASSERT(turn_between(cube, turned(cube, turns[0])) == turns[0]);
    RC_ASSERT(!turn_between(cube, turned(cube, turns)));
  });
}

TEST(CubeProperty, NoTurnMendsDamage) {
  check_property([](std::uint64_t seed, const std::vector<std::uint8_t>& numbers) {
    Random random({seed});
    RC_ASSERT(!defect(uniform(seed)));
    for (const Damage& damage : all_damage()) {
      const Cube cube = damaged(uniform(seed), damage, random);
      RC_ASSERT(defect(turned(cube, turns_from(numbers))).has_value());
      RC_ASSERT(std::ranges::max(cube) < face_count);
      RC_ASSERT(recoloured(cube) == cube);
    }
  });
}

TEST(CubeScramblers, UniformCubesPutEveryPieceEverywhereEquallyOften) {
  constexpr int cubes = 48'000;
  std::array<std::array<int, 24>, 20> seen{};
  int odd = 0;
  for (int i = 0; i < cubes; ++i) {
    Random random({3}, i);
    const Pieces pieces = uniform_pieces(random);
    for (int at = 0; at < 8; ++at) ++seen[at][pieces.corner[at] * 3 + pieces.twist[at]];
    for (int at = 0; at < 12; ++at) ++seen[8 + at][pieces.edge[at] * 2 + pieces.flip[at]];
    odd += needs_odd_turns(stickers_of(pieces)) ? 1 : 0;
  }
  // Five standard deviations.
  for (const auto& place : seen) {
    for (const int count : place) EXPECT_NEAR(count, cubes / 24.0, 220);
  }
  EXPECT_NEAR(odd, cubes / 2.0, 550);
}

TEST(CubeScramblers, AShortScrambleNeverCancelsItself) {
  for (int i = 0; i < 500; ++i) {
    Random random({5}, i);
    EXPECT_NE(turned(solved, random_scramble(random, 4)), solved);
    EXPECT_FALSE(turn_between(solved, turned(solved, random_scramble(random, 3))));
  }
}

TEST(CubeScramblers, DamageCoversAllElevenClasses) {
  std::set<std::tuple<int, bool, bool>> classes;
  for (const Damage& damage : all_damage()) {
    if (damage.resticker == nullptr) classes.emplace(damage.twist, damage.flip, damage.swap);
  }
  EXPECT_EQ(classes.size(), 11);
  EXPECT_FALSE(classes.contains({0, false, false}));
}

TEST(CubeDefect, NamesThePieceOrTheRule) {
  const auto reason = [](auto change) {
    Pieces pieces;
    change(pieces);
    return defect(stickers_of(pieces)).value_or("");
  };
  EXPECT_EQ(reason([](Pieces& p) { p.twist[3] = 1; }), "the corner at URF is twisted");
  EXPECT_EQ(reason([](Pieces& p) { p.flip[3] = 1; }), "the edge at UF is flipped");
  EXPECT_THAT(reason([](Pieces& p) { std::swap(p.edge[0], p.edge[1]); }), HasSubstr("swapped"));
  EXPECT_THAT(reason([](Pieces& p) { p.edge[0] = 3; }), HasSubstr("F is on 10 stickers"));

  Cube mirrored = solved;
  std::swap(mirrored[corner_places[3][1]], mirrored[corner_places[3][2]]);
  EXPECT_THAT(defect(mirrored).value_or(""), HasSubstr("at URF has the colours UFR, the mirror"));
  EXPECT_FALSE(defect(superflip()));
}

}  // namespace
}  // namespace pb::cube
