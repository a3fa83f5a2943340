#include <set>

#include "challenges/sudoku/referee/writing.hpp"
#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "scramblers/sudoku/generator.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace sudoku_test {

using namespace sudoku;

const std::string challenge = "sudoku";

// Tries every filling against the definition.
std::int64_t count_by_definition(const Layout& layout, Cells cells, std::uint32_t square = 0) {
  if (square == cells.size()) {
    for (std::uint32_t number = 0; number < layout.groups(); ++number) {
      std::set<std::uint8_t> glyphs;
      for (const std::uint32_t member : layout.group(number)) glyphs.insert(cells[member]);
      if (glyphs.size() != layout.group(number).size()) return 0;
    }
    return 1;
  }
  if (cells[square] != 0) return count_by_definition(layout, cells, square + 1);
  std::int64_t count = 0;
  while (++cells[square] <= layout.glyphs())
    count += count_by_definition(layout, cells, square + 1);
  return count;
}

TEST(SudokuCounter, AgreesWithTheDefinition) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    Layout layout(2 + random.below(3), rectangle(1, 5));
    for (std::uint32_t groups = random.below(5); groups > 0; --groups) {
      Group group = exact_cover::permutation(5, random);
      group.resize(layout.glyphs() - random.below(2));
      layout.add(group);
    }
    Cells givens(5);
    givens[random.below(5)] = 1;
    RC_ASSERT(Reduction(layout, givens).count(0).found == count_by_definition(layout, givens));
  });
}

TEST(SudokuCounter, FindsThe288SmallGrids) {
  EXPECT_EQ(Reduction(*boxes({2, 2}), Cells(16)).count(0), Count{288});
}

TEST(SudokuLayouts, HaveTheirKnownSizes) {
  EXPECT_EQ(samurai()->squares(), 369);
  EXPECT_EQ(samurai()->groups(), 90 + 41);
  EXPECT_EQ(hexamurai()->squares(), 768);
  EXPECT_EQ(hexamurai()->groups(), 2 * (16 + 3 * 16) + 48);
  EXPECT_EQ(usual_box(12), (Box{3, 4}));
  EXPECT_EQ(usual_box(7), std::nullopt);
}

class SudokuGenerator : public testing::TestWithParam<std::string> {};

TEST_P(SudokuGenerator, MakesPuzzlesWithOneSeveralAndNoSolutions) {
  for (const auto& [word, count] : {std::pair{"none", 0}, {"one", 1}, {"several", 2}}) {
    const Finished made = bench({"generate", "--challenge", challenge, "--layout", GetParam(),
                                 "--solutions", word, "--seed", "2"});
    const Json answer = solved_one(challenge, made.out);
    EXPECT_EQ(answer["count"], count) << made.out << made.err;
    EXPECT_EQ(answer["count_checked"], true);
  }
}

INSTANTIATE_TEST_SUITE_P(, SudokuGenerator,
                         testing::Values("4x4", "6x6:3x2", "12x12", "hexadoku", "25x25", "samurai",
                                         "hexamurai", "x",
                                         PB_SOURCE_DIR "/examples/sudoku/jigsaw.txt"));

TEST(SudokuGenerate, RefusesWhatItCannotMake) {
  const Scratch scratch;
  const auto refusal = [&](const Words& options) {
    const Finished run = bench(Words{"generate", "--challenge", challenge} + options);
    EXPECT_EQ(run.status, 2);
    return run.err;
  };
  const std::string triangle =
      scratch.write("t", "glyphs: 1-2\nsquares: ...\ngroup: 1 2\ngroup: 2 3\ngroup: 3 1\n");
  EXPECT_THAT(refusal({"--layout", triangle}), HasSubstr("no way was found to fill"));
  EXPECT_THAT(refusal({"--layout", "3x3"}), HasSubstr("a size (12x12)"));
  EXPECT_THAT(refusal({"--layout", "x", "--suite", "classic"}), HasSubstr("not both"));
  EXPECT_THAT(refusal({"--layout", "x", "--glyphs", "A-P"}), HasSubstr("needs 9 glyphs"));
  EXPECT_THAT(refusal({"--solutions", "two"}), HasSubstr("one, several, none or mixed"));
  EXPECT_THAT(bench({"generate", "--challenge", "cube", "--layout", "x"}).err,
              HasSubstr("cube takes no --layout"));
}

TEST(SudokuRun, ALayoutMakesABoardOfItsOwn) {
  const Judged six = judge(challenge, {"--layout", "6x6", "--rounds", "2"});
  const Judged upright = judge(challenge, {"--layout", "6x6:3x2", "--check"});
  EXPECT_EQ(six.board()["suite"], "custom");
  EXPECT_NE(six.entry("sudoku-dlx")["rank"], nullptr);
  EXPECT_NE(six.board()["workload"], upright.board()["workload"]);
  EXPECT_FALSE(six.board()["scenes"][0]["borders"].empty());
}

TEST(SudokuRun, FamiliesAreShownInTheSuitesOrder) {
  const Judged run = judge(challenge, {"--no-builtins", "--rounds", "1", builtin("sudoku-simd")});
  EXPECT_THAT(run.out, testing::ContainsRegex("family +easy +medium +hard +very hard"));
}

TEST(SudokuRun, AnEntryFor9x9AloneIsRankedInTheClassicSuite) {
  const Judged run = judge(challenge, {"--check", "--suite", "classic", "--suite", "hexadoku",
                                       test_entry("sudoku-nine-only")});
  EXPECT_EQ(run.record["boards"][0]["entries"][0]["verdict"], "pass");
  EXPECT_EQ(run.record["boards"][1]["entries"][0]["verdict"], "unsupported");
}

TEST(SudokuSolve, AnEmptyGridHasSeveralSolutions) {
  for (const std::size_t squares : {16, 36, 81, 144, 256, 369, 625, 768}) {
    const Json answer = solved_one(challenge, std::string(squares, '.'));
    EXPECT_EQ(answer["count"], 2) << squares;
    EXPECT_EQ(answer["complete"], false);
  }
}

// Loose enough for the tuned entry to hand over between its searches, in both directions.
TEST(SudokuSolve, CountsAndListsManySolutions) {
  constexpr std::int64_t most = 3000;
  Random random({6});
  for (const LayoutPtr& whole : {boxes({2, 3}), jigsaw(), boxes({3, 4}), samurai()}) {
    for (const std::uint32_t percent_short : {0, 0, 10, 30}) {
      Layout layout(whole->glyphs(), whole->places());
      for (std::uint32_t number = 0; number < whole->groups(); ++number) {
        const auto group = whole->group(number);
        layout.add({group.begin() + (random.below(100) < percent_short ? 1 : 0), group.end()});
      }
      Cells givens = random_solution(*whole, random).value();
      std::int64_t count = 1;
      for (const std::uint32_t square : exact_cover::permutation(layout.squares(), random)) {
        givens[square] = 0;
        count = Reduction(layout, givens).count(most).found;
        if (count > 200) break;
      }
      const Style style{std::make_shared<const Layout>(layout),
                        std::make_shared<const Alphabet>(Alphabet::usual(layout.glyphs()))};
      const std::string text = joined(layout_text(style, givens), "\n");
      const Json answer = solved_one(
          challenge, text, {"--limit", std::to_string(most), "--keep", std::to_string(most)});
      ASSERT_EQ(answer["status"], "solved") << text << answer["reason"];
      EXPECT_EQ(answer["count"], count) << text;
    }
  }
}

TEST(SudokuSolve, DrawsBordersAndSetsTheGivensApart) {
  const Scratch scratch;
  const Finished run = bench({"solve", "--challenge", challenge, "--svg", scratch.path("a.svg"),
                              "--puzzle", "1... / ..2. / .3.. / ...4"});
  const std::string svg = read(scratch.path("a.svg"));
  const auto count = [&](std::string_view part) {
    return (svg.size() - replaced(svg, part, "").size()) / part.size();
  };
  EXPECT_EQ(count("<text"), 16) << run.out;
  EXPECT_EQ(count("#b9c6e4"), 4);
  // Three lines each way, in four pieces.
  const std::string path = svg.substr(svg.find(" d=\""));
  EXPECT_EQ(std::ranges::count(path.substr(0, path.find("/>")), 'M'), 24);
}

class FaultySudoku : public testing::TestWithParam<Faulty> {};

// The gate catches them all, so these spare themselves the making of a bank.
TEST_P(FaultySudoku, GetsItsVerdict) {
  const std::string name = "sudoku-" + GetParam().entry;
  const Judged run = judge(challenge, Words{"--check", test_entry(name)} + GetParam().options);
  EXPECT_EQ(run.entry(name)["verdict"], GetParam().verdict) << run.out;
  EXPECT_THAT(run.entry(name)["detail"], HasSubstr(GetParam().detail));
}

TEST(SudokuRun, AFaultCanBeReproducedAndTheOthersAreRanked) {
  expect_verdict(challenge, "sudoku-stops-at-one", {"", "wrong-answer", "too few"});
}

INSTANTIATE_TEST_SUITE_P(
    , FaultySudoku,
    testing::Values(Faulty{"accepts-large-givens", "missed-illegal", "a given that is too large"},
                    Faulty{"checks-rows-only", "missed-illegal", "two equal givens in a group"},
                    Faulty{"drops-a-given", "wrong-answer", "no solution"},
                    Faulty{"ignores-groups", "wrong-answer", "", {"--suite", "layouts"}},
                    Faulty{"keeps-one-twice", "wrong-answer", "one solution twice"},
                    Faulty{"refuses-unsolvable", "false-illegal", "legal input"},
                    Faulty{"stops-at-one", "wrong-answer", "too few"},
                    Faulty{
                        "trusts-short-groups", "wrong-answer", "too few", {"--suite", "layouts"}},
                    Faulty{"writes-characters", "wrong-answer", "no solution"}),
    name_of);

}  // namespace sudoku_test
}  // namespace pb::test
