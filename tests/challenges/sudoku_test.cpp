#include <set>

#include "challenges/sudoku/writing.hpp"
#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "registry/registry.hpp"
#include "scramblers/sudoku/bank.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "scramblers/sudoku/generator.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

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

TEST(SudokuBanks, EveryStoredPuzzleHasOneSolution) {
  const std::vector<std::pair<LayoutPtr, std::string_view>> banks{
      {boxes({3, 3}), stored::classic_medium},    {boxes({3, 3}), stored::classic_hard},
      {boxes({3, 3}), stored::classic_very_hard}, {boxes({4, 4}), stored::hexadoku_medium},
      {boxes({4, 4}), stored::hexadoku_hard},     {hexamurai(), stored::hexamurai_medium},
      {hexamurai(), stored::hexamurai_hard}};
  for (const auto& [layout, text] : banks) {
    Bank bank(layout, text);
    ASSERT_GT(bank.size(), 5);
    for (std::uint32_t i = 0; i < bank.size(); ++i) {
      ASSERT_FALSE(defect_of(*layout, bank.puzzle(i).givens));
      EXPECT_EQ(Reduction(*layout, bank.puzzle(i).givens).count(2), Count{1})
          << layout->name() << i;
    }
  }
}

// Timed cases are not counted again, so this is what their counts rest on.
TEST(SudokuBanks, EveryVariationHasTheSolutionsThatItClaims) {
  std::vector<Bank> banks{{boxes({2, 2}), 4U},
                          {boxes({3, 2}), 4U},
                          {samurai(), 1U},
                          {jigsaw(), 2U},
                          {diagonal(), 2U},
                          {boxes({3, 3}), stored::classic_hard},
                          {hexamurai(), stored::hexamurai_medium}};
  Random random({4});
  for (Bank& bank : banks) {
    std::set<Solutions> seen;
    for (int i = 0; i < 18; ++i) {
      const Drawn drawn = bank.draw(static_cast<Solutions>(i % 3), i % 2 * 10, random);
      ASSERT_FALSE(defect_of(*bank.layout(), drawn.givens));
      EXPECT_EQ(Reduction(*bank.layout(), drawn.givens).count(2).found,
                static_cast<int>(drawn.solutions));
      seen.insert(drawn.solutions);
    }
    EXPECT_EQ(seen.size(), 3) << bank.layout()->name();
  }
}

// The dug banks depend on how the exact-cover referee counts its steps.
TEST(SudokuSuites, KeepTheirCasesWhileTheyKeepTheirVersions) {
  std::uint32_t signature = 0;
  for (const Challenge::Suite& suite : challenge_named(challenge).facts().suites) {
    const auto workload = challenge_named(challenge).workload({.suite = suite.name});
    EXPECT_EQ(workload->traits().id, "sudoku/" + suite.name + "/1");
    const auto cases = workload->draw({1}, {0, workload->traits().mix});
    for (std::size_t i = 0; i < cases->size(); ++i) {
      for (const char c : cases->text(i).puzzle) signature = signature * 31 + c;
    }
  }
  EXPECT_EQ(signature, 1732889615U);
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
  EXPECT_THAT(refusal({"--layout", "3x3"}), HasSubstr("such as 12x12"));
  EXPECT_THAT(refusal({"--layout", "x", "--suite", "classic"}), HasSubstr("not both"));
  EXPECT_THAT(refusal({"--layout", "x", "--glyphs", "A-P"}), HasSubstr("needs 9 glyphs"));
  EXPECT_THAT(refusal({"--solutions", "two"}), HasSubstr("one, several or none"));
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

TEST_P(FaultySudoku, GetsItsVerdict) {
  expect_verdict(challenge, "sudoku-" + GetParam().entry, GetParam());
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

}  // namespace
}  // namespace pb::test
