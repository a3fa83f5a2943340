#include <gmock/gmock.h>

#include "challenges/cube/drawing.hpp"
#include "challenges/cube/reader.hpp"
#include "harness/property.hpp"
#include "support/errors.hpp"

namespace pb::cube {
namespace {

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
const std::string mike_net = terminal_net(frame_of(example, ""), false);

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
    for (const Case& each : typed.cases) EXPECT_EQ(each.cube, example);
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
      {"R U)", "closes no bracket"},
      {"(R U)x3", "could mean 'times'"},
      {"((R U)9999)9999", "past the limit of 1,000,000 moves"},
      {expected.substr(1), "53 stickers, not 54"},
      {expected + "U", "55 stickers, not 54"},
      {"X" + expected.substr(1), "sticker 1 is 'X'"},
      {letter_net.substr(0, 25) + letter_net.substr(26),
       "f:4: row 4 of a MikeCube net has 9 stickers"},
      {letter_net.substr(7), "f:3: row 3 of a MikeCube net"},
      {letter_net.substr(0, letter_net.size() - 7), "ends after 11 of its 12 rows"},
      {letter_net + "BBB", "f:13: the MikeCube net above has all its rows"},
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
    RC_ASSERT(read(terminal_net(frame_of(cube, ""), false)).cases.at(0).cube == cube);
    RC_ASSERT(read(facelets(broken)).cases.at(0).cube == broken);
  });
}

TEST(CubeTextProperty, ANetThatLosesAnyOneCharacterIsRefusedOrUnchanged) {
  for (const std::string& text :
       {cross_net(""), cross_net(" "), translated(mike_net, "012345", "ULFRDB"), expected}) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::string damaged = std::string(text).erase(at, 1);
      if (error_in(damaged) == "no error") {
        EXPECT_EQ(cube_in(damaged), expected) << damaged;
      }
    }
  }
}

}  // namespace
}  // namespace pb::cube
