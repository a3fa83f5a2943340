#include <gmock/gmock.h>

#include <sstream>

#include "challenges/cube/referee/drawing.hpp"
#include "challenges/cube/referee/reader.hpp"
#include "cli/terminal/cell_view.hpp"
#include "harness/property.hpp"
#include "package/registry.hpp"
#include "support/errors.hpp"

namespace pb::cube {
namespace cube_reader_test {

using namespace std::string_literals;
using testing::HasSubstr;

TypedCubes read(const std::string& text) { return read_cubes(TextFile::decode("f", text)); }

std::string cube_in(const std::string& text) {
  const TypedCubes typed = read(text);
  EXPECT_EQ(typed.cases.size(), 1) << text;
  return facelets(typed.cases.at(0).cube);
}

std::string error_in(const std::string& text) {
  try {
    read(text);
    return "no error";
  } catch (const UsageError& error) {
    return error.what();
  }
}

std::string translated(std::string text, std::string_view from, std::string_view to) {
  for (char& c : text) c = from.find(c) == std::string_view::npos ? c : to[from.find(c)];
  return text;
}

// R U2 F'.
const Cube example = turned(solved, std::vector<Turn>{{right}, {up}, {up}, {front, false}});
const std::string expected = facelets(example);
// As `bench watch` prints it.
std::string net_of(const Cube& cube) {
  return cell_view(package_named("cube").manifest().watch_rows, scene(), frame_of(cube, ""), false);
}

const std::string mike_net = net_of(example);

std::string cross_net(const std::string& gap) {
  const auto row_of = [&](char face, std::size_t row) {
    std::string text;
    for (const char c : expected.substr(9 * std::string("URFDLB").find(face) + 3 * row, 3))
      text += c + gap;
    return text;
  };
  std::string net;
  for (const std::string band : {"U", "LFRB", "D"}) {
    for (std::size_t row = 0; row < 3; ++row) {
      for (const char face : band) net += (band.size() == 1 ? "      " : "") + row_of(face, row);
      net += "\n";
    }
  }
  return net;
}

TEST(CubeText, EveryStickerFormGivesTheSameCube) {
  const std::string digits = frame_of(example, "").fills;
  std::string flush_net = mike_net;
  std::erase(flush_net, ' ');
  std::string face_a_line;
  for (std::size_t at = 0; at < 54; at += 9) face_a_line += expected.substr(at, 9) + "\n";

  for (const std::string& form :
       {mike_net, flush_net, digits, expected, cross_net(""), cross_net(" "), cross_net("|"),
        face_a_line, "+---+\n" + cross_net(",") + "+---+\n", translated(face_a_line, "\n", " "),
        translated(expected, "URFDLB", "WRGYOB"), translated(expected, "URFDLB", "urfdlb"),
        translated(expected, "URFDLB", "BDLRFU"), translated(cross_net(" "), "URFDLB", "yogwrb"),
        translated(mike_net, "012345", "ULFRDB"), translated(digits, "012345", "WOGRYB"),
        translated(expected, "URFDLB", "123456")}) {
    EXPECT_EQ(cube_in(form), expected) << form;
  }
}

TEST(CubeText, EveryScrambleFormGivesTheSameCube) {
  for (const char* form :
       {"R U2 F'", "RU2F'", "R U2 Fi", "R1 U2 F3", "R U2' F’", "R U'2 F´", "R, U2, F′", "R\tU U F`",
        "(R) (U)2 (F)'", "(F U2 R')'", "R (U (F)4)2 F'", "R U² F'", "1. R U2 F'",
        "Scramble: R U2 F' // easy", "R U2 F' (R U)105", "R\xa0U2 F\x92"}) {
    EXPECT_EQ(cube_in(form), expected) << form;
  }
}

TEST(CubeText, WideSliceAndWholeCubeTurnsAreApplied) {
  const std::vector<std::pair<const char*, const char*>> equal{
      {"r", "L x"},    {"Rw", "r"},
      {"r", "R M'"},   {"d", "D E"},
      {"f", "F S"},    {"x", "R R'"},
      {"x U x'", "F"}, {"y F y'", "R"},
      {"z U z'", "L"}, {"l2 u' b", "R2 x2 D' y' F z'"}};
  for (const auto& [a, b] : equal) EXPECT_EQ(cube_in(a), cube_in(b)) << a;
  EXPECT_NE(cube_in("r"), cube_in("R"));
}

TEST(CubeText, CommutatorsAndConjugatesAreWrittenOut) {
  const std::vector<std::pair<const char*, const char*>> equal{
      {"[R, U]", "R U R' U'"},
      {"[R: U]", "R U R'"},
      {"[R U R', D2]", "R U R' D2 R U' R' D2"},
      {"[F: [R, U]]", "F R U R' U' F'"},
      {"[F: R, U]", "F R U R' U' F'"},
      {"[F: L: U]", "F L U L' F'"},
      {"[[R, U], [D: F]]", "R U R' U' D F D' U R U' R' D F' D'"},
      {"[R,U]2 [R:U]'", "R U R' U' R U R' U' R U' R'"},
      {"[(R, U)2, M']", "R U R U M' U' R' U' R' M"},
      {"Sexy move: [R, U]", "R U R' U'"}};
  for (const auto& [a, b] : equal) EXPECT_EQ(cube_in(a), cube_in(b)) << a;
  EXPECT_EQ(read("[R: U]\n[F: D]\n[L: B]\n[U, R]").cases.size(), 4);
}

std::string face(char letter, const std::string& after_row = "") {
  const std::string stickers =
      translated(expected.substr(9 * std::string("URFDLB").find(letter), 9), "URFDLB", "YOGWRB");
  return stickers.substr(0, 3) + after_row + stickers.substr(3, 3) + after_row + stickers.substr(6);
}

std::string labelled(const std::vector<std::string>& labels, const std::string& after_row = "",
                     const std::string& after_face = "\n") {
  std::string text;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    text += labels[i] + face("FUBDRL"[i], after_row) + after_face;
  }
  return text;
}

const std::vector<std::string> words{"Front: ", "Up: ", "Back: ", "Down: ", "Right: ", "Left: "};

TEST(CubeText, LabelledFacesMayComeInAnyOrder) {
  const auto with_labels = [](const std::string& net, const std::vector<std::string>& labels) {
    std::istringstream rows(net);
    std::string text;
    std::size_t count = 0;
    for (std::string row; std::getline(rows, row); ++count) {
      text += (count % 3 == 0 ? labels.at(count / 3) + "\n" : "") + row + "\n";
    }
    return text;
  };
  const std::vector<std::string> letters{"F ", "U ", "B ", "D ", "R ", "L "};
  for (const std::string& form :
       {labelled(words), labelled(words, " "), labelled(words, " / "), labelled(words, "\n"),
        labelled(words, "", ", "), "My cube\n" + labelled(words, "", "\n\n"), labelled(letters),
        translated(labelled({"f,", "u,", "b,", "d,", "r,", "l,"}), "YOGWRB", "URFDLB"),
        labelled({"F:", "U:", "B:", "D:", "R:", "L:"}),
        labelled({"F\n", "U\n", "B\n", "D\n", "R\n", "L\n"}, "\n"),
        labelled({"front=", "TOP = ", "Rear face: ", "Bottom (white): ", "right\t", "Left,"}),
        "{" +
            labelled({"\"F\": \"", "\"U\": \"", "\"B\": \"", "\"D\": \"", "\"R\": \"", "\"L\": \""},
                     "", "\",\n") +
            "}",
        with_labels(cross_net(" "), {"Up", "Left Front Right Back", "Down"}),
        with_labels(cross_net(""), {"U", "L F R B", "D"}),
        with_labels(mike_net, {"Top", "Left Front Right", "Bottom", "Back"})}) {
    EXPECT_EQ(cube_in(form), expected) << form;
  }
  EXPECT_EQ(cube_in("Up: WWW\nWWW\nWWW\nLeft: OOO Front: GGG Right: RRR Back: BBB\n"
                    "OOO GGG RRR BBB\nOOO GGG RRR BBB\nDown: YYY\nYYY\nYYY"),
            facelets(solved));
  EXPECT_EQ(read(labelled(words) + "The second\n" + labelled(words) + "R U").cases.size(), 3);
  EXPECT_EQ(read("Top scrambles\nRight: R U F\nU\nR F D\nLeft: L U'").cases.size(), 4);
}

TEST(CubeText, EveryWayOfSavingGivesTheSameCubes) {
  const std::string plain = "Practice cubes\n# first\n" + mike_net + "\n\nR U2 F'  # second  \n" +
                            cross_net(" ") + expected;
  std::string utf16 = "\xff\xfe";
  std::string crlf = "\xef\xbb\xbf";
  for (const char c : plain) {
    utf16 += {c, '\0'};
    crlf += c == '\n' ? "\xc2\xa0\r\n" : std::string(1, c);
  }
  for (const std::string& file :
       {plain, utf16, utf16.substr(2), crlf, translated(plain, "\n", "\r")}) {
    const TypedCubes typed = read(file);
    ASSERT_EQ(typed.cases.size(), 4);
    for (const Puzzle& each : typed.cases) EXPECT_EQ(each.cube, example);
    EXPECT_EQ(typed.sources[1].line, 17);
  }
}

TEST(CubeText, IllegalCubesAreExplainedInTheUsersColours) {
  std::string ten_red = translated(facelets(solved), "URFDLB", "WRGYOB");
  ten_red[0] = 'R';
  EXPECT_EQ(read(ten_red).sources[0].illegal, "the colour R is on 10 stickers, not 9");
  ten_red[4] = 'R';
  EXPECT_EQ(read(ten_red).sources[0].illegal, "the centres of U and R both have the colour R");
  EXPECT_FALSE(read(ten_red).sources[0].fits_abi);
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST(CubeText, ScramblesOfFaceLettersAreNoLabels) {
  EXPECT_EQ(read(repeated("U\nR\nF\nD\nL\nB\nU\n", 20)).cases.size(), 140);
  std::string ten_moves;
  for (const char first : std::string("URFDLB")) ten_moves += first + repeated(" R U F", 3) + "\n";
  EXPECT_EQ(read(ten_moves).cases.size(), 6);
}

TEST(CubeText, SlipsAreRefusedWithLineAndCause) {
  const std::string letter_net = translated(mike_net, "012345", "ULFRDB");
  const std::vector<std::pair<std::string, const char*>> slips{
      {"", "holds no cube"},
      {"R U Q F\nR", "f:1: 'Q' at column 5 is not a move"},
      {"R\nsome words here\nU", "f:2: 's' at column 1"},
      {"R 2", "'2' at column 3 does not belong to a move"},
      {"R''", "does not belong to a move"},
      {"R22", "1, 2 or 3 times"},
      {"(R U", "never closed"},
      {"R U)", "has no matching opening bracket"},
      {"(R U)x3", "could mean 'times'"},
      {"((R U)9999)9999", "past the limit of 1,000,000 moves"},
      {std::string(30, '[') + "R" + repeated(", U]", 30), "past the limit of 1,000,000 moves"},
      {"((R)999999)0 ((R)999999)0", "past the limit of 1,000,000 moves"},
      {std::string(101, '[') + "R", "nested more than 100 deep"},
      {"[R, U, F]", "',' at column 6 has no meaning here"},
      {"[R; U]", "';' at column 3 has no meaning here"},
      {"[R, ]", "']' at column 5 has no move before it"},
      {"[: U]", "':' at column 2 has no move before it"},
      {"[R, U)", "has no matching opening bracket"},
      {"[R U]", "has no comma or colon before its ']'"},
      {"Red: RRRRRRRRR", "f:1: if this is a face, label it Up"},
      {"R: U", "write a conjugate as [R: U]"},
      {labelled({words.begin(), words.end() - 1}), "f:1: this cube has no left face"},
      {labelled({"F:", "U:", "B:", "F:", "R:", "L:"}), "f:4: the front face is given twice"},
      {labelled(words).erase(8, 1), "f:1: the front face has 8 stickers, not 9"},
      {labelled(words).replace(8, 1, "Q"), "f:1: sticker 2 of the front face is 'Q'"},
      {expected.substr(1), "53 stickers, not 54"},
      {expected + "U", "55 stickers, not 54"},
      {"X" + expected.substr(1), "sticker 1 is 'X'"},
      {letter_net.substr(0, 25) + letter_net.substr(26),
       "f:4: row 4 of a MikeCube net must have 9 stickers"},
      {letter_net.substr(7), "f:3: row 3 of a MikeCube net"},
      {letter_net.substr(0, letter_net.size() - 7), "ends after 11 of its 12 rows"},
      {letter_net + "BBB", "f:13: the MikeCube net above already has all its rows"},
      {"R\n\n\0"s, "f:3: this is binary data"},
  };
  for (const auto& [text, message] : slips) EXPECT_THAT(error_in(text), HasSubstr(message)) << text;
}

TEST(CubeTextProperty, WhatTheBenchPrintsItReadsBack) {
  test::check_property([](std::uint64_t seed, std::uint8_t length, std::uint8_t kind) {
    Random random({seed});
    const std::vector<Turn> turns = random_scramble(random, 1 + length % 50);
    const Cube cube = turned(solved, turns);
    const Cube broken = damaged(cube, all_damage()[kind % all_damage().size()], random);
    RC_ASSERT(read(to_string(turns)).cases.at(0).cube == cube);
    RC_ASSERT(read(net_of(cube)).cases.at(0).cube == cube);
    RC_ASSERT(read(facelets(broken)).cases.at(0).cube == broken);
  });
}

TEST(CubeTextProperty, ANetThatLosesAnyOneCharacterIsRefusedOrUnchanged) {
  for (const std::string& text :
       {cross_net(""), cross_net(" "), translated(mike_net, "012345", "ULFRDB"), expected,
        labelled(words), labelled(words, "\n")}) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::string damaged = std::string(text).erase(at, 1);
      if (error_in(damaged) == "no error") {
        EXPECT_EQ(cube_in(damaged), expected) << damaged;
      }
    }
  }
}

}  // namespace cube_reader_test
}  // namespace pb::cube
