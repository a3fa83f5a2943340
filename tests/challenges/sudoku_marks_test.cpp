#include <fmt/format.h>

#include "harness/challenges.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "scramblers/sudoku/generator.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace sudoku_marks_test {

using namespace sudoku;

const std::string challenge = "sudoku";
const std::string solution =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

// Each square has its own glyph, and up to three of those just below it.
Words sample_marks() {
  Words marks;
  for (std::size_t i = 0; i < 81; ++i) {
    std::string word;
    for (char c = '1'; c <= '9'; ++c) {
      if (c == solution[i] || (c < solution[i] && c > solution[i] - 2 - static_cast<int>(i % 3)))
        word += c;
    }
    marks.push_back(word);
  }
  return marks;
}

std::string in_places(const std::string& word, char gap = '.') {
  std::string places(9, gap);
  for (const char c : word) places[c - '1'] = c;
  return places;
}

std::string laid_out(const Words& words, std::size_t width, const std::string& between) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i)
    text.append(words[i]).append((i + 1) % width == 0 ? "\n" : between);
  return text;
}

std::string bordered(const Words& words, const Words& rules) {
  std::string text = rules[0] + "\n";
  for (std::size_t i = 0; i < 81; i += 3) {
    text += fmt::format("| {:5} {:5} {:5}", words[i], words[i + 1], words[i + 2]);
    if (i % 9 == 6) text += "|\n";
    if (i % 27 == 24) text += rules[i == 78 ? 2 : 1] + "\n";
  }
  return text;
}

Words placed(Words words, char gap = '.') {
  for (std::string& word : words) word = in_places(word, gap);
  return words;
}

TEST(SudokuMarks, EveryFormGivesTheSamePuzzle) {
  const Words marks = sample_marks();
  const std::string line = joined(placed(marks), "");
  std::string blocks;
  for (std::size_t i = 0; i < 243; ++i) {
    blocks += in_places(marks[i / 27 * 9 + i % 9]).substr(i / 9 % 3 * 3, 3);
    blocks += i % 9 == 8 ? "\n" : " ";
  }
  const Words forms{line,
                    joined(placed(marks, '0'), ""),
                    line + " 11.2",
                    "puzzle,solution\n" + line + "," + solution,
                    laid_out(placed(marks), 9, ""),
                    laid_out(placed(marks), 9, " "),
                    laid_out(placed(marks), 81, " "),
                    laid_out(placed(marks), 1, ""),
                    blocks,
                    laid_out(marks, 9, " "),
                    laid_out(marks, 81, " "),
                    laid_out(marks, 9, "\t"),
                    laid_out(marks, 9, ","),
                    laid_out(marks, 9, ";"),
                    laid_out(marks, 9, " | "),
                    "After the first 12 moves of a long day\n" + laid_out(marks, 9, " "),
                    bordered(marks, Words(3, "+-------+-------+-------+")),
                    bordered(marks, {"*-------*", "|---+---+---|", "*-------*"}),
                    bordered(marks, {".---.---.---.", ":---+---+---:", "'---'---'---'"})};
  for (const std::string& form : forms) EXPECT_EQ(clean_form(challenge, form), line) << form;
  EXPECT_EQ(clean_form(challenge, solution + "\n" + forms.back() + line + "\n" + solution),
            solution + "\n" + line + "\n" + line + "\n" + solution);
}

// No mark is above the square's own glyph, so any other filling would add up to too little.
TEST(SudokuMarks, AloneCanSettleAPuzzle) {
  for (const std::string entry : {"sudoku-simd", "sudoku-dlx"}) {
    const Json answer = solved_one(challenge, laid_out(sample_marks(), 9, " "), {"--entry", entry});
    EXPECT_EQ(answer["count"], 1);
    EXPECT_EQ(answer["solutions"][0], solution);
  }
}

TEST(SudokuMarks, LeaveJustTheSolutionsThatKeepToThem) {
  Random random({8});
  for (const auto& [name, layout] : {std::pair{"4x4", boxes({2, 2})},
                                     {"6x6", boxes({2, 3})},
                                     {"classic", boxes({3, 3})},
                                     {"x", diagonal()},
                                     {"hexadoku", boxes({4, 4})},
                                     {"samurai", samurai()}}) {
    const std::uint32_t glyphs = layout->glyphs();
    const Cells full = random_solution(*layout, random).value();
    Cells givens = full;
    for (const std::uint32_t square : exact_cover::permutation(layout->squares(), random)) {
      if (Reduction(*layout, givens).count(20).found == 20) break;
      givens[square] = 0;
    }
    Words marks;
    for (std::size_t i = 0; i < full.size(); ++i) {
      std::string& word = marks.emplace_back();
      for (std::uint8_t glyph = 1; glyph <= glyphs; ++glyph) {
        if (glyph == full[i] || (givens[i] == 0 && random.below(8) != 0))
          word += ".123456789ABCDEFG"[glyph];
      }
    }
    std::int64_t expected = 0;
    const Count all = Reduction(*layout, givens).count(0, UINT64_MAX, [&](const Cells& cells) {
      std::size_t i = 0;
      while (i < cells.size() && marks[i].find(".123456789ABCDEFG"[cells[i]]) != std::string::npos)
        ++i;
      expected += i == cells.size() ? 1 : 0;
    });
    ASSERT_LT(expected, all.found) << name;

    std::string text;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const bool starts_row = i > 0 && layout->places()[i].row != layout->places()[i - 1].row;
      text.append(starts_row ? "\n" : " ").append(marks[i]);
    }
    EXPECT_EQ(solved_one(challenge, text, {"--limit", "0", "--layout", name})["count"], expected)
        << text;
    if (!layout->is_one_grid()) continue;
    EXPECT_EQ(solved_one(challenge, clean_form(challenge, text), {"--limit", "0"})["count"],
              expected)
        << text;
  }
}

TEST(SudokuMarks, ThatSayNoMoreThanTheGivensLeaveAnOrdinaryPuzzle) {
  Words marks;
  for (const char c : solution)
    marks.push_back(c < '3' ? "123" : c == '3' ? "." : std::string(1, c));
  const std::string plain = replaced(replaced(replaced(solution, "1", "."), "2", "."), "3", ".");
  EXPECT_EQ(clean_form(challenge, laid_out(marks, 9, " ")), plain);
  EXPECT_EQ(clean_form(challenge, laid_out(Words(81, "123456789"), 9, " ")), std::string(81, '.'));
}

TEST(SudokuMarks, FaultsAreNamed) {
  Words marks = sample_marks();
  std::string line = joined(placed(marks), "");
  EXPECT_EQ(solved_one(challenge, line.substr(0, 720) + ".........")["reason"],
            "no glyph is left for r9c9");
  EXPECT_THAT(
      solved_one(challenge, line.substr(0, 9) + line.substr(0, 9) + line.substr(18))["reason"],
      HasSubstr("1 twice in one row, at r1c1 and r1c2"));
  EXPECT_THAT(refusal_of(challenge, line.substr(1)), HasSubstr("729 with pencil marks"));
  line[17] = '4';
  EXPECT_THAT(refusal_of(challenge, line), HasSubstr("r1c2 has '4' in the place for 9"));
  for (const std::string word : {"*45", "445", "405"}) {
    marks[10] = word;
    EXPECT_THAT(refusal_of(challenge, laid_out(marks, 9, " ")),
                HasSubstr("f:2: '" + word + "' at r2c2 is not a list of pencil marks"));
  }
  marks[10] = "";
  EXPECT_THAT(refusal_of(challenge, laid_out(marks, 9, " ")),
              HasSubstr("f:2: this line has 8 cells, but row 2 of a 9x9"));
}

TEST(SudokuMarks, ASparse27x27IsStillOne) {
  EXPECT_THAT(puzzles_in(challenge, "123456789" + std::string(720, '.')).cases->text(0).about,
              HasSubstr("27x27"));
}

TEST(SudokuMarks, AnEntryThatIgnoresThemIsCaught) {
  const Scratch scratch;
  const std::string cases = scratch.write("marks.txt", laid_out(sample_marks(), 9, " "));
  const Judged run = judge(challenge, {"--check", "--cases", cases, test_entry("sudoku-nine-only"),
                                       test_entry("sudoku-ignores-marks")});
  EXPECT_EQ(run.entry("sudoku-nine-only")["verdict"], "unsupported");
  EXPECT_EQ(run.entry("sudoku-ignores-marks")["verdict"], "wrong-answer");
}

}  // namespace sudoku_marks_test
}  // namespace pb::test
