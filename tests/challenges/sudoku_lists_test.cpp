// Long lists of puzzles, and puzzles for people.

#include "harness/bench.hpp"
#include "harness/property.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "scramblers/sudoku/difficulty.hpp"
#include "scramblers/sudoku/listed.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace sudoku_lists_test {

using namespace sudoku;

const Words solve{"solve", "--challenge", "sudoku"};
const Words generate{"generate", "--challenge", "sudoku", "--seed", "1"};

Words lines_in(const std::string& text) {
  const std::vector<std::string_view> lines = words_of(text, "\n");
  return {lines.begin(), lines.end()};
}

// Without what depends on how they were read.
std::vector<Json> answers_in(const std::string& text) {
  std::vector<Json> answers;
  for (const std::string& line : lines_in(text)) {
    answers.push_back(Json::parse(line));
    answers.back().erase("count_checked");
    answers.back().erase("line");
  }
  return answers;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

class SudokuList : public testing::Test {
 protected:
  static constexpr int times = 60;

  // With one solution, none and several, and an illegal one.
  std::string few = bench(generate + Words{"--solutions", "mixed", "--count", "39"}).out + "11" +
                    std::string(79, '.') + "\n";
  std::string many = repeated(few, times);
};

TEST_F(SudokuList, IsAnsweredAsItsPuzzlesAreOneByOne) {
  const std::string alone = repeated(bench(solve + Words{"--json", "-"}, few).out, times);
  std::string utf16 = "\xff\xfe";
  for (const char c : many) utf16 += {c, '\0'};
  for (const std::string& list :
       {many, replaced(many, "\n", "\r\n"), replaced(many, ".", "0"), utf16,
        "# a comment\n\n" + replaced(many, "\n", " 7.1 # rated\n"),
        "My puzzles\npuzzle,solution\n" + replaced(many, "\n", "," + std::string(81, '7') + "\n"),
        repeated(few, times / 2) + "More puzzles\n" + repeated(few, times / 2)}) {
    const Finished run = bench(solve + Words{"--json", "-"}, list);
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(answers_in(run.out) == answers_in(alone)) << list.substr(0, 300) << run.err;
  }
}

TEST_F(SudokuList, KeepsItsLinesNumbersAndItsWords) {
  const Words alone = lines_in(bench(solve + Words{"-"}, "Title\n" + few).out);
  const Words listed = lines_in(bench(solve + Words{"-"}, "Title\n" + many).out);
  ASSERT_EQ(listed.size(), alone.size() * times);
  EXPECT_EQ(Words(listed.begin(), listed.begin() + 40), alone);
  EXPECT_THAT(listed.back(), testing::StartsWith("line 2401: illegal: it has 1 twice"));
  EXPECT_THAT(bench(solve + Words{"-"}, many + "12345\n" + many).err, HasSubstr("input:2401:"));
}

TEST_F(SudokuList, FollowsALayoutAboveIt) {
  const std::string layout =
      "glyphs: 1-9\nsquares:\n" + repeated(". . . . . . . . .\n", 9) + "groups: rows\n";
  const std::string puzzle = "21" + std::string(7, '.') + "2" + std::string(71, '.') + "\n";
  const Finished run = bench(solve + Words{"--json", "-"}, layout + repeated(puzzle, 450));
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(lines_in(run.out).size(), 451);
}

TEST_F(SudokuList, AWrongEntryLosesThereToo) {
  const std::string several = bench(generate + Words{"--solutions", "several"}).out;
  const std::string unique = bench(generate).out;
  const Finished run =
      bench(solve + Words{"--json", "--entry", test_entry("sudoku-stops-at-one"), "-"},
            repeated(unique, 420) + several);
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(answers_in(run.out).at(419)["status"], "solved");
  EXPECT_EQ(answers_in(run.out).at(420)["verdict"], "wrong-answer");
}

TEST(SudokuListed, TheQuickCheckAgreesWithTheRules) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    const Layout& layout = *boxes({3, 3});
    Cells cells = random_solution(layout, random).value();
    Cells givens(81);
    const std::uint32_t square = random.below(81);
    givens[square] = cells[square];
    // A swap within a row, a column or a box spoils only the other kinds.
    const std::span group = layout.group(random.below(27));
    std::swap(cells[group[random.below(9)]], cells[group[random.below(9)]]);
    if (random.below(8) == 0)
      cells[random.below(81)] = static_cast<std::uint8_t>(random.below(256));
    const bool is_right = !defect_of(layout, cells) && std::ranges::count(cells, 0) == 0 &&
                          cells[square] == givens[square];
    RC_ASSERT(completes(cells.data(), givens.data()) == is_right);
  });
}

TEST(SudokuForPeople, HasOneSolutionUnlessAskedOtherwise) {
  for (const Words& options : {Words{}, Words{"--layout", "6x6"}, Words{"--difficulty", "Hard"}}) {
    const std::string puzzles = bench(generate + options + Words{"--count", "16"}).out;
    const std::vector<Json> answers = answers_in(bench(solve + Words{"--json", "-"}, puzzles).out);
    ASSERT_EQ(answers.size(), 16);
    for (const Json& answer : answers) EXPECT_EQ(answer["count"], 1);
  }
  EXPECT_THAT(bench(generate + Words{"--difficulty", "evil"}).err, HasSubstr("easy, medium"));
  EXPECT_THAT(bench(generate + Words{"--difficulty", "expert", "--layout", "4x4"}).err,
              HasSubstr("no expert puzzle was found"));
}

TEST(SudokuForPeople, NeedsTheReasoningOfItsDifficulty) {
  Random random({1});
  for (const LayoutPtr& layout : {boxes({3, 3}), jigsaw()}) {
    for (const Difficulty difficulty :
         {Difficulty::easy, Difficulty::medium, Difficulty::hard, Difficulty::expert}) {
      const Cells givens = puzzle_of(*layout, difficulty, 100'000, random).value().givens;
      EXPECT_EQ(Reduction(*layout, givens).count(2, UINT64_MAX), Count{1});
      EXPECT_EQ(reasoning_for(*layout, givens), std::max(difficulty, Difficulty::medium));
      EXPECT_EQ(std::ranges::count(givens, 0) == 43, difficulty == Difficulty::easy);
    }
  }
}

TEST(SudokuForPeople, ComesAsASheetWithItsAnswers) {
  const Scratch scratch;
  const Words options = generate + Words{"--difficulty", "easy", "--count", "3", "--sheet"};
  EXPECT_EQ(lines_in(bench(options + Words{scratch.path("s.html")}).out).size(), 3);
  const std::string page = read(scratch.path("s.html"));
  EXPECT_THAT(page, HasSubstr("3. 9x9 with 38 givens, easy"));
  const auto digits_in = [](std::string_view part) {
    return part.size() - replaced(part, "</text>", "/text>").size();
  };
  const std::size_t answers = page.find("<h2>Answers");
  EXPECT_EQ(digits_in(page.substr(0, answers)), 3 * 38);
  EXPECT_EQ(digits_in(page.substr(answers)), 3 * 81);
  EXPECT_THAT(bench(options + Words{scratch.path("s.pdf")}).err, HasSubstr("must end in .html"));
}

}  // namespace sudoku_lists_test
}  // namespace pb::test
