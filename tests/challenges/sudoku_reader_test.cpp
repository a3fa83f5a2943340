#include <fmt/format.h>

#include "harness/challenges.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace sudoku_reader_test {

const std::string challenge = "sudoku";
const std::string puzzle =
    ".8.7...........3.........15.2.......1..4......756..8.....9.2.4.3...7..695......3.";

// Each cell as `spell` gives it, with `between` between the cells of a row.
std::string laid_out(const std::string& cells, std::size_t side, const std::string& between,
                     const std::function<std::string(char)>& spell = nullptr) {
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    text.append(spell ? spell(cells[i]) : std::string(1, cells[i]));
    text.append((i + 1) % side == 0 ? "\n" : between);
  }
  return text;
}

std::string or_empty(char c) { return c == '.' ? "" : std::string(1, c); }

std::string bordered(const std::string& rule, const std::string& edge) {
  std::string text = rule;
  for (std::size_t i = 0; i < 81; i += 9) {
    text += fmt::format("{0}{1}|{2}|{3}{0}\n{4}", edge, puzzle.substr(i, 3),
                        puzzle.substr(i + 3, 3), puzzle.substr(i + 6, 3), i % 27 == 18 ? rule : "");
  }
  return text;
}

std::string generated(const std::string& layout) {
  return bench({"generate", "--challenge", challenge, "--layout", layout, "--solutions", "one",
                "--seed", "1"})
      .out;
}

std::string cells_in(std::string text) {
  std::erase_if(text,
                [](char c) { return std::string_view(" \n|+-").find(c) != std::string::npos; });
  return text;
}

TEST(SudokuReader, EveryFormOfA9x9GivesTheSamePuzzle) {
  const std::string solution = solved_one(challenge, puzzle)["solutions"][0];
  const std::string zeros = replaced(puzzle, ".", "0");
  const std::string nine = laid_out(puzzle, 9, "");
  const Words forms{
      zeros,
      replaced(puzzle, ".", "_"),
      replaced(puzzle, ".", "*"),
      replaced(puzzle, ".", "-"),
      replaced(puzzle, ".", "X"),
      replaced(puzzle, "...", "…"),
      nine,
      replaced(nine, ".", "-"),
      replaced(nine, "\n", " / "),
      replaced(nine, "\n", " "),
      replaced(nine, "\n", "\r\n\r\n"),
      "#A Someone\n[Puzzle]\n" + nine,
      "Grid 01\n" + laid_out(zeros, 9, ""),
      "Easy level\n" + nine + "Rating: 7.2\n",
      "Monday, 4 May\n" + nine + "7.2\n",
      "Größe 9×9\n" + nine,
      laid_out(puzzle, 9, " "),
      laid_out(puzzle, 9, "\t"),
      laid_out(zeros, 9, ", "),
      laid_out(puzzle, 9, ",", or_empty),
      replaced(laid_out(puzzle, 9, ",", or_empty), "\n", ",\n"),
      laid_out(puzzle, 9, ";", or_empty),
      laid_out(puzzle, 9, ";", or_empty) + ";;;;;;;;\n;;;;;;;;\n",
      laid_out(puzzle, 9, "\t", or_empty),
      laid_out(puzzle, 81, ",", or_empty),
      laid_out(puzzle, 9, ",", [](char c) { return fmt::format("\"{}\"", or_empty(c)); }),
      "|" + replaced(
                laid_out(puzzle, 9, "|", [](char c) { return fmt::format(" {:1} ", or_empty(c)); }),
                "\n", "|\n+---+---+\n|"),
      "Mine,,,,,,,,\n,,,,,,,,\n" + laid_out(puzzle, 9, ",", or_empty) + ",,,,,,,,\n",
      laid_out(puzzle, 9, ",", [](char c) { return c == '.' ? "" : or_empty(c) + ".0"; }),
      "```text\n" + replaced(nine, "7", "７") + "```",
      bordered("", ""),
      bordered("-----------\n", ""),
      bordered("*-----------*\n", "|"),
      bordered("+---+---+---+\n", "|"),
      replaced(bordered("├───┼───┼───┤\n", "|"), "|", "│"),
      replaced(bordered("---!---!---\n", ""), "|", "!"),
      "puzzle,solution\n" + zeros + "," + solution,
      "id;solution;puzzle;rating\n7;" + solution + ";" + puzzle + ";2,5",
      "\"quizzes\",\"solutions\"\n\"" + zeros + "\",\"" + solution + "\"",
      puzzle + " 11.2",
      puzzle + "\tED=11.9/1.2/1.2",
      puzzle + ";9",
      puzzle + " # hard",
      "0000183b305c " + zeros + "  7.2",
      "glyphs: 1-9\nsquares:\n" + nine + "groups: rows columns boxes 3x3\n"};
  for (const std::string& form : forms) EXPECT_EQ(clean_form(challenge, form), puzzle) << form;
}

// Ten grids and nine spacers have as many rows as eleven grids.
TEST(SudokuReader, AnEmptyRowBetweenGridsIsPartOfNeither) {
  const Words sheets(10, laid_out(puzzle, 9, ",", or_empty));
  EXPECT_EQ(clean_form(challenge, joined(sheets, ",,,,,,,,\n")), joined(Words(10, puzzle), "\n"));
}

TEST(SudokuReader, SaysWhatItPassesOver) {
  const Puzzles read = puzzles_in(challenge, "Mine\n" + puzzle + " 9.1\n" + puzzle + " 9.2\n");
  EXPECT_EQ(read.sources.size(), 2);
  EXPECT_THAT(read.notes, ElementsAre(HasSubstr("'Mine'"), HasSubstr("f:2: '9.1' is ignored")));
}

TEST(SudokuReader, A16x16IsAnsweredInItsOwnGlyphs) {
  const std::string hex = cells_in(generated("16x16"));
  const std::string solution = solved_one(challenge, hex)["solutions"][0];
  const std::string digits = "0123456789ABCDEF";
  for (const std::string glyphs :
       {"0123456789abcdef", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP", "abcdefghijklmnop"}) {
    for (const char empty : {'.', glyphs[0] == '0' ? '_' : '0'}) {
      const auto spell = [&](char c) {
        return std::string(1, c == '.' ? empty : glyphs[digits.find(c)]);
      };
      for (const auto& [side, between] : {std::pair{16, ""}, {16, " "}, {16, ","}, {256, ""}}) {
        const Json answer =
            solved_one(challenge, "Hexadoku\n" + laid_out(hex, side, between, spell));
        EXPECT_EQ(answer["solutions"][0], trimmed(laid_out(solution, 256, "", spell))) << glyphs;
      }
    }
  }
  const auto number = [&](char c) { return std::to_string(digits.find(c) + 1); };
  for (const std::string between : {" ", ",", "\t"}) {
    EXPECT_EQ(solved_one(challenge, laid_out(hex, 16, between, number))["solutions"][0],
              trimmed(laid_out(solution, 256, " ", number)));
  }
  std::string tabbed = laid_out(hex, 16, "\t", or_empty);
  EXPECT_EQ(clean_form(challenge, tabbed), clean_form(challenge, hex));
  while (tabbed.find("\t\n") != std::string::npos) tabbed = replaced(tabbed, "\t\n", "\n");
  EXPECT_EQ(clean_form(challenge, tabbed), clean_form(challenge, hex));
  EXPECT_EQ(solved_one(challenge, solution)["solutions"][0], solution);
}

TEST(SudokuReader, AFlagSettlesWhatTheTextLeavesOpen) {
  const std::string open = "123456789ABCDEF" + std::string(241, '.');
  EXPECT_THAT(puzzles_in(challenge, open).notes,
              ElementsAre(HasSubstr("taken to be 0-F; if they are 1-G")));
  const std::string answer = solved_one(challenge, open, {"--glyphs", "1-G"})["solutions"][0];
  EXPECT_EQ(answer[15], 'G');

  const std::string either = "1" + std::string(35, '.');
  EXPECT_THAT(puzzles_in(challenge, either).notes, ElementsAre(HasSubstr("--layout 6x6:3x2")));
  const std::string clash_if_flat = "1.......1" + std::string(27, '.');
  EXPECT_THAT(clean_form(challenge, clash_if_flat), testing::StartsWith("1 . | . . | . . / "));
  EXPECT_EQ(solved_one(challenge, clash_if_flat, {"--layout", "6x6"})["status"], "illegal");
}

TEST(SudokuReader, TellsAListOf4x4PuzzlesFromA16x16) {
  std::string list;
  for (int i = 0; i < 16; ++i) list += "1.....1..3.....4\n";
  EXPECT_EQ(puzzles_in(challenge, list).sources.size(), 16);
  EXPECT_EQ(puzzles_in(challenge, "1.....2..3.....4\n1.....2..3.....4").sources.size(), 2);
  EXPECT_EQ(puzzles_in(challenge, laid_out(std::string(256, '.'), 16, "")).sources.size(), 1);
  EXPECT_EQ(clean_form(challenge, "12 ..\n.. 1.\n\n.. ..\n4. .."),
            clean_form(challenge, "12....1.....4..."));
}

TEST(SudokuReader, KnowsOverlappingGridsByTheirShape) {
  for (const std::string layout : {"samurai", "hexamurai"}) {
    const std::string text = generated(layout);
    const std::string clean = clean_form(challenge, text);
    // A character for each column, with blanks in the gaps.
    std::string tight;
    std::string sheet;
    const std::size_t box = layout == "samurai" ? 3 : 4;
    for (const std::string_view line : words_of(text, "\n")) {
      for (std::size_t column = 0; column < (box == 3 ? 21 : 32); ++column) {
        const std::size_t at = 2 * column + column / box;
        tight += at < line.size() ? line[at] : ' ';
        sheet.append(column > 0 ? "," : "")
            .append(tight.back() == ' ' ? "" : or_empty(tight.back()));
      }
      tight += '\n';
      sheet += '\n';
    }
    for (const std::string& form : {tight, replaced(tight, " ", ""), replaced(tight, " ", "."),
                                    sheet, replaced(sheet, ",", "\t"), cells_in(text)}) {
      EXPECT_EQ(clean_form(challenge, form), clean) << form;
    }
    EXPECT_THAT(refusal_of(challenge, text.substr(0, text.size() - 4)),
                HasSubstr("amurai puzzle has"));
  }
}

TEST(SudokuReader, TakesTheLettersOfAWord) {
  const auto spell = [](char c) { return std::string(1, c == '.' ? c : "EXAMPLIST"[c - '1']); };
  const std::string solution = solved_one(challenge, puzzle)["solutions"][0];
  EXPECT_EQ(solved_one(challenge, laid_out(puzzle, 9, "", spell))["solutions"][0],
            trimmed(laid_out(solution, 81, "", spell)));
}

TEST(SudokuReader, NamesBothSquaresOfAClash) {
  EXPECT_THAT(solved_one(challenge, "8" + puzzle.substr(1))["reason"],
              HasSubstr("8 twice in one row, at r1c1 and r1c2"));
  EXPECT_THAT(solved_one(challenge, "1... / .1.. / .... / ....")["reason"],
              HasSubstr("one box, at r1c1 and r2c2"));
  EXPECT_THAT(solved_one(challenge, "1... / ..7. / .... / ....")["reason"], HasSubstr("7 at r2c3"));
  const Json stuck = solved_one(challenge, "12.. / ..3. / ..4. / ....");
  EXPECT_EQ(stuck["status"], "unsolvable");
  EXPECT_EQ(stuck["reason"], "no glyph is left for r1c3");
}

TEST(SudokuReader, RefusesWithTheLineAndTheCause) {
  const std::string nine = laid_out(puzzle, 9, "");
  const std::string head = "glyphs: 1-2\nsquares:\n..\n..\n";
  const std::vector<std::pair<std::string, std::string>> refusals{
      {puzzle + "\n" + puzzle.substr(1), "f:2: this line has 80 cells"},
      {puzzle + "1", "f:1: this line has 82 cells"},
      {nine.substr(0, 80), "f:8: the grid ends after 8 rows"},
      {nine.substr(0, 31) + nine.substr(32), "f:4: this line has 8 cells, but row 4 of a 9x9"},
      {nine.substr(1), "f:1: this line has 8 cells, but row 1 of a 9x9"},
      {nine + "123456789", "f:10: the grid ends after 1 row"},
      {replaced(nine, "756", "7o6"), "f:6: 'o' at r6c3 is neither"},
      {"squares: ..", "f:1: a layout must start with its glyphs"},
      {"glyphs: 1-65", "f:1: there must be from 1 to 64 glyphs"},
      {"glyphs: A B A", "'A' is listed twice"},
      {head, "f:1: this layout has no groups"},
      {head + "groups: rows colums", "Did you mean columns?"},
      {head + "grups: rows", "f:5: a layout has no key 'grups'"},
      {head + "group: r1c1 r3c1", "f:5: 'r3c1' is not a square"},
      {head + "group: 1 r1c1", "'r1c1' is in this group twice"},
      {head + "group: 1 2 3", "this group has 3 squares, but there are only 2 glyphs"},
      {head + "regions:\nAA\nB\n",
       "f:5: this picture differs in shape from the first 'squares:' picture, at r2c2"},
      {head + "groups: rows\n...", "f:6: this line has 3 cells"}};
  for (const auto& [text, cause] : refusals)
    EXPECT_THAT(refusal_of(challenge, text), HasSubstr(cause));
}

TEST(SudokuReader, ALayoutHoldsUntilItsEnd) {
  const std::string text =
      "Traffic\nglyphs: red amber green\nsquares:\nred . .\n- - .\ngroups: rows columns\n"
      ". . green .\nend\n1.....2..3.....4\n";
  const std::vector<Json> answers = solved(challenge, text, {"--limit", "0"});
  ASSERT_EQ(answers.size(), 3);
  EXPECT_EQ(answers[0]["count"], 4);
  EXPECT_THAT(answers[1]["solutions"][0].get<std::string>(), HasSubstr(" green "));
  EXPECT_EQ(answers[2]["line"], 9);
}

TEST(SudokuReader, TheExamplesHaveOneSolution) {
  for (const auto& file : fs::directory_iterator(PB_SOURCE_DIR "/examples/sudoku")) {
    const Json answer = solved_one(challenge, read(file.path()));
    EXPECT_EQ(answer["count"], 1) << file.path();
  }
}

}  // namespace sudoku_reader_test
}  // namespace pb::test
