#include <span>

#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace exact_cover_reader_test {

std::string sets(const std::string& text) { return clean_form("exact-cover", text); }
std::string refusal(const std::string& text) { return refusal_of("exact-cover", text); }
Words notes(const std::string& text) { return puzzles_in("exact-cover", text).notes; }

const std::string clean = "Universe: [A,B,C] Subsets: [A,C] [B] [A,C]";
const std::string unnamed = "Universe: [c0,c1,c2] Subsets: [c0,c2] [c1] [c0,c2]";

TEST(ExactCoverReader, EveryNamedFormGivesTheSamePuzzle) {
  for (const char* text : {
           "A B C\nA C\nB\nA C\n",
           "| a comment\r\n  A\tB  C |\r\n\r\nA C # first\r\n| another\r\n#B C\r\nB\r\nA C",
           "\ufeffA\u00a0B C\rA C\rB\rA C\r",
           "A small puzzle\nA B C\nA C\nB\nA C\n",
           "Puzzle 1: small\n=====\n\nA B C\n\nA C\n\nB\n\nA C\n",
           "A, B, C\nA, C\nB\nA, C\n",
           "A;B;C\nA;C\nB\nA;C\n",
           "Universe: [A,B,C]\n\nSubsets: [A, C]\n[B]\n[A, C]\n",
           "Example\nuniverse = {A, B, C}\nsubsets = {{A, C}, {B},\n {A, C}}\n",
           "Universe: A B C\nSubsets:\np: [A C]\nq = ['B']\nr : [\"A\", C]\n",
           "Universe: [A,B,C] Subsets: [A,C] [B] [A,C]\nSolution: [A, C]\n[B]\n",
           "A B C\n1 0 1\n0 1 0\n1 0 1\n",
           "\tA\tB\tC\np\t1\t0\t1\nq\t0\t1\t0\nr\t1\t0\t1\n",
           "My matrix,,,\nset,\"A\",B,C\n1,1,0,1\n2,0,1,0\n3,1,0,1\n,,,\n",
           "  A B C\n  -----\np 1 0 1\nq 0 1 0\nr 1 0 1\n",
           "A;B;C\n1;0;1\n0;1;0\n1;0;1\n",
       }) {
    EXPECT_EQ(sets(text), clean) << text;
  }
}

TEST(ExactCoverReader, AMatrixWithoutAHeadingKeepsItsFirstRow) {
  for (const char* text :
       {"1 0 1\n0 1 0\n1 0 1", "101\n010\n101", "1.0,0.0,1.0\n0.0,1.000e+00,0.0\n1,0,1",
        "1,0,1\n\n0,1,0\n\n1,0,1\n", "[[1, 0, 1],\n [0, 1, 0],\n [1, 0, 1]]", "p 101\nq 010\nr 101",
        "An example from class\n1 0 1\n0 1 0\n1 0 1"}) {
    EXPECT_EQ(sets(text), unnamed) << text;
  }
  EXPECT_EQ(sets("0 1\n1 0\n"), "Universe: [c0,c1] Subsets: [c1] [c0]");
  EXPECT_EQ(sets("1"), "Universe: [c0] Subsets: [c0]");
}

TEST(ExactCoverReader, NamesMayLookLikeAnything) {
  EXPECT_EQ(sets("0 1\n0\n1\n"), "Universe: [0,1] Subsets: [0] [1]");
  EXPECT_EQ(sets("00 01 10\n00 01\n10\n"), "Universe: [00,01,10] Subsets: [00,01] [10]");
  EXPECT_EQ(sets("1 2 3\n1 0 1\n0 1 0\n"), "Universe: [1,2,3] Subsets: [1,3] [2]");
  EXPECT_EQ(sets("#1 #2 a\n#1 a # why\n#2\n# done"), "Universe: [#1,#2,a] Subsets: [#1,a] [#2]");
  EXPECT_EQ(sets("C# F#m\nC#\nF#m\n"), "Universe: [C#,F#m] Subsets: [C#] [F#m]");
  EXPECT_EQ(sets("1,2 é\n1,2\né 1,2\n"), "Universe: [1,2,é] Subsets: [1,2] [é,1,2]");
  const std::string name(5000, 'x');
  EXPECT_EQ(sets(name + "1 " + name + "2\n" + name + "2"),
            "Universe: [" + name + "1," + name + "2] Subsets: [" + name + "2]");
}

TEST(ExactCoverReader, KnuthsFilesHaveKnuthsCounts) {
  const std::vector<std::pair<std::string, int>> files{
      {"a b #\na #\nb\nb #\na\n", 2},
      {"A title\na b #\na #\nb\n# and then\nb #\na\n", 2},
      {"# a b\n# a\nb\nb #\na\n", 2},
      {"a b | #\na #\nb\nb #\na\n", 3},
      {"a b c d\na b\nc d\n| note\na b c d\na c\nb d\n", 3},
      {"a b c d e\na b\nc d\ne\n\na b c d\na b\nc d\n", 5},
      {"a b | x\na x:#\nb x:#\nb x:.\n", 1},
      {"a b | x # items\na x:# # first\nb x:#\nb x:.\n", 1},
      {"a b |x\na x:|\nb x:|\nb x::\nb x:,\n", 1},
      {"0,0 0,1\n0,0\n0,1\n", 1},
      {"# squares\n0,0 0,1\n0,0\n0,1\n", 1},
      {"0 1 | 2\n0 2:1\n1 2:1\n1 2:0\n", 1},
      {"00 01\n00 01\n01 00\n", 2},
      {"1 0 # row\n0 1 # row\n1 1 # row\n", 2},
      {"a --- b\na\nb\n---\na b\n", 2},
      {"#1 #2 a\n#1\na\n", 0},
      {"A B # items\n# A B\nA\nB\n", 1},
      {"# A B are the items\nA B\n# A B\nA\nB\n", 1},
      {"#\n#\n\nA B\nA # piece\nB # piece\n", 1},
  };
  for (const auto& [text, count] : files) {
    EXPECT_EQ(solved_one("exact-cover", text, {"--limit", "0"}).value("count", -1), count) << text;
  }
}

TEST(ExactCoverReader, ASlipMakesNoTitleAndStartsNoPuzzle) {
  EXPECT_THAT(solved_one("exact-cover", "a b c\na z\na\nb c\n")["reason"], HasSubstr("'z'"));
  EXPECT_THAT(solved_one("exact-cover", "0,0 0,1\n0,0\n0,2\n")["reason"], HasSubstr("'0,2'"));
  EXPECT_EQ(solved_one("exact-cover", "a b c\na b\nc\n\na b z\na b\n")["status"], "illegal");
}

// Whatever the names, and wherever the gaps are, so long as each item is in an option.
TEST(ExactCoverReaderProperty, AnyFileInKnuthsFormatIsReadAsItStands) {
  check_property([](std::uint64_t seed) {
    Random random({seed});
    Words names{"a", "#", "#1", "C#", "0", "1", "01", "0,0", "a,", ";", "---", "[", "\"", "?9"};
    random.shuffle(std::span(names));
    names.resize(3 + random.below(4));
    const std::string secondary = names.back();
    names.pop_back();
    std::string text = joined(names, " ") + " | " + secondary + "\n";
    std::string expected =
        "Universe: [" + joined(names, ",") + "] Secondary: [" + secondary + "] Subsets:";
    for (std::size_t i = 0; i < 8; ++i) {
      Words option = names;
      random.shuffle(std::span(option));
      option.resize(i == 5 ? names.size() : 1 + random.below(2));
      if (i == 2 || random.below(2) == 0)
        option.push_back(secondary + ":" + "#|,:0"[random.below(5)]);
      text += Words{"", "", "\n", "| a comment\n"}[random.below(4)] + joined(option, " ") + "\n";
      expected += " [" + joined(option, ",") + "]";
    }
    RC_ASSERT(refusal(text) == "read as " + expected);
  });
}

TEST(ExactCoverReader, ColoursAreNamesAndZeroIsOne) {
  const std::string text = "p q | x\np x:0\nq x:0\nq x:1\nq x:red\nq x\n";
  EXPECT_EQ(sets(text),
            "Universe: [p,q] Secondary: [x] Subsets: [p,x:0] [q,x:0] [q,x:1] [q,x:red] [q,x]");
  EXPECT_EQ(solved_one("exact-cover", text)["solutions"], Json::parse("[[0,1]]"));
  EXPECT_EQ(solved_one("exact-cover", text)["count"], 1);
}

TEST(ExactCoverReader, AFileMayHoldSeveralPuzzles) {
  const std::string second = "\nUniverse: [x,y] Subsets: [x] [y]";
  for (const char* rest : {"---\nx y\nx\ny\n", "x y |\nx\ny\n", "\nx y\nx\ny\n",
                           "| next\nx y\nx\ny\n", "\nThe second\nx y\nx\ny\n",
                           "---\nx y\n1 0\n0 1\n", "---\nUniverse: [x,y] Subsets: [x] [y]"}) {
    EXPECT_EQ(sets(std::string("A B C\nA C\nB\nA C\n") + rest), clean + second) << rest;
  }
  EXPECT_EQ(sets(clean + "\nThe second" + second), clean + second);
  EXPECT_EQ(sets("1 0 1\n0 1 0\n1 0 1\n\nx y\n1 0\n0 1\n"), unnamed + second);
}

TEST(ExactCoverReader, WhatIsPassedOverGetsANote) {
  EXPECT_THAT(notes("Soma\nA B\nA\nB\n"), ElementsAre("f:1: 'Soma' is taken as a title"));
  EXPECT_THAT(notes("A | x\nA\nx\n"), ElementsAre(HasSubstr("f:3: option 1 has no primary item")));
  EXPECT_THAT(notes(clean + "\nSolution: [B]"), ElementsAre(HasSubstr("f:2: the solution")));
  EXPECT_THAT(notes("A B\nA B\n\nA B\nA\nB\n"),
              ElementsAre(HasSubstr("f:4: this line is taken as an option")));
  EXPECT_THAT(notes("A B C\nA C\nB\n"), IsEmpty());
}

TEST(ExactCoverReader, ARefusalGivesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"| c\nA B 2:3|C\nA C\n", "f:2: '2:3|C' has a multiplicity"},
      {"2|A B\nA\n", "f:1: '2|A' has a multiplicity"},
      {"A B|x\nA\n", "f:1: 'B|x' has a bar"},
      {"A | x | y\nA\n", "f:1: '|' has a bar"},
      {"A B A\nA\n", "f:1: item 'A' is listed twice"},
      {"A x:1\n", "f:1: this line must list the items"},
      {"A | x\nA x:\n", "f:2: 'x:' needs an item before its colon"},
      {"A B | x\nA\nB | x\nA B\n", "f:3: an option cannot have a bar"},
      {"a b #1\na\nb\n", "f:1: '#1' could be a comment, or an item that is in no option"},
      {"1 0 1\n0 1\n1 1 0\n", "f:2: this row has 2 cells, but the one on line 1 has 3"},
      {"1 0 1 0\n0 2 0 0\n1 1 0 0\n", "f:2: cell 2 is '2', but must be 0 or 1"},
      {"A,B,C\n0,1,0\n1,#N/A,1\n1,1,0\n", "f:3: cell 2 is '#N/A'"},
      {"1 0 1\n2 1 0\n1 1 0\n", "f:2: cell 1 is '2'"},
      {"1 0 1\n0 1 0\nwhat now\n1 1 0\n", "f:3: this is not a row"},
      {"A B\n1 0 1\n0 1 0\n1 1 0\n", "f:1: this heading has 2 names, but the matrix has 3 columns"},
      {"Universe: [A,B]\n", "f:1: a Universe needs Subsets"},
      {"Universe: [A,B]\nSubsets: [A\n\n[B]", "f:4: a bracket opens inside a set"},
      {"Universe: [A,B]\nSubsets: [A] B\n", "f:2: 'B' is outside any subset"},
      {"Universe: [A,B]\nSubsets: [A] [B", "f:2: a bracket is never closed"},
      {"Universe: [A,B}\nSubsets: [A]", "f:1: this } has no matching opening bracket"},
      {"Universe: [A]\nSubsets: [A]\nSecondary: [x]", "f:3: the parts must be in this order"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message)) << text;
}

}  // namespace exact_cover_reader_test
}  // namespace pb::test
