#include "harness/challenges.hpp"

namespace pb::test {
namespace exercise_readers_test {

using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_forms(const std::string& challenge, const std::string& clean, const Words& forms) {
  for (const std::string& form : forms)
    EXPECT_EQ(refusal_of(challenge, form), "read as " + clean) << form;
}

void expect_refusals(const std::string& challenge, const Pairs& cases) {
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(refusal_of(challenge, text), testing::StartsWith(message)) << text;
  }
}

TEST(NumberReaders, TakeEveryForm) {
  expect_forms("magic", "5",
               {"5", " 5 \r\n", "\ufeff+5 # odd", "5x5", "5 × 5", "Orders\n---\n5,,\n", "\"5\""});
  expect_forms("magic", "4000\n2\n-1", {"4,000\n\n2\n−1"});
  expect_forms("spiral", "3x4",
               {"3 4", "3x4", "3 X 4", "3×4", "3,4", "3;4", "3\t4", "rows,cols\n3, 4"});
  expect_forms("spiral", "5x5\n4000x4000\n4000x4000\n3x400", {"5\n4,000 x 4,000\n4,000\n3,400"});
  expect_forms("wonders", "2 1 0 3",
               {"2 1 0 3", "2,1,0,3", "gears;tablets;compasses;jokers\n2;1;0;3"});
  expect_forms("wonders", "1000000 0 0 1000", {"1,000,000 0 0 1,000"});
}

TEST(NumberReaders, RefuseWithTheLineAndTheCause) {
  expect_refusals("magic", {{"3\n5001", "f:2: 5,001 by 5,001 is past the limit"},
                            {"2147483647", "f:1: 2,147,483,647 by"},
                            {"99999999999999999999", "f:1: '99999999999999999999' is far past"},
                            {"3 4", "f:1: a magic square has one order"},
                            {"3.5", "f:1: '3.5' is not a whole number"},
                            {"five", "f:1: 'five' is not an order"},
                            {"3\nfive\n7", "f:2: 'five' is not an order"},
                            {"3a\n7", "f:1: '3a' is not an order"}});
  expect_refusals("spiral", {{"65536x65536", "f:1: 65,536 by 65,536 is past"},
                             {"1 2 3", "f:1: '1 2 3' is not"},
                             {"cols,rows\n3,4", "f:1: 'rows' must be column 1"},
                             {"rows,cols\nn/a,4\n5,2", "f:2: 'n/a,4' is not"},
                             {"rows,cols\n3,\n", "f:2: '3,' is not"},
                             {",4", "f:1: ',4' is not"}});
  expect_refusals("wonders",
                  {{"1 2 3", "f:1: '1 2 3' is not four counts"},
                   {"0 0 0 1000001", "f:1: a count is past the limit"},
                   {"jokers,gears,tablets,compasses\n1,2,3,4", "f:1: 'jokers' must be column 4"}});
}

TEST(MagicSearchReader, TakesEveryForm) {
  expect_forms("magic-search", ". 7 . / . . . / 4 . .",
               {". 7 .\n. . .\n4 . .", "0 7 0\r\n\r\n0 0 0\r\n4 0 0\r\n", ",7,\n,,\n4,,",
                ";7;\n;;\n\"4\";;\n", "\t7\t\n\t\t\n4\t\t\n", ".\t7\t.\n.\t.\t.\n4\t.\t.\t\n",
                ".7.\n...\n4..", "A puzzle\n_ 7 _\n_ _ _\n4 _ _",
                "+--+--+--+\n|  | 7|  |\n+--+--+--+\n|  |  |  |\n| 4|  |  |\n+--+--+--+",
                "┌───────┐\n│ . 7 . │\n│ . . . │\n│ 4 . . │\n└───────┘", "- 7 -\n- - -\n4 - -"});
  expect_forms("magic-search", "4\n1\n| 1 |\n2\n0", {"Orders\n4\n1\n| 1 |\n. .\n. .\n0"});
  expect_refusals("magic-search", {{"1 2 3\n4 5\n7 8 9", "f:2: this row has 2 cells"},
                                   {"1 2 3\n4 5 6", "f:2: the grid ends after 2 rows"},
                                   {"1 2 3\n4 x 6\n7 8 9", "f:2: 'x' is not a number"},
                                   {"1 2 3\n4 -5 6\n7 8 9", "f:2: '-5' is not a number"},
                                   {"n/a,,6\n,5,\n4,,", "f:1: 'n/a' is not a number"},
                                   {"101", "f:1: the order is past the limit"},
                                   {"99999999999", "f:1: the order is past the limit"},
                                   {"4\nfive", "f:2: this is neither"}});
}

TEST(ArrangementsReader, TakesEveryForm) {
  expect_forms("arrangements", "RECURSION take=9",
               {"RECURSION", "My words\n  RECURSION  # all\n", "\"RECURSION\" take=9"});
  expect_forms(
      "arrangements", "AB take=1..4 reuse last=B find=AAB",
      {"AB take=1..4 reuse last=B find=AAB", "AB\tfind=AAB last=\"B\" reuse=yes take=1-4"});
  expect_forms("arrangements", "C\\x23 take=2\na\\x20b take=3\nreuse take=5",
               {"C#\n\"a b\"\nreuse"});
  expect_refusals(
      "arrangements",
      {{"New York", "f:1: 'York' is not a setting"},
       {"AB tkae=2", "f:1: there is no setting 'tkae'. Did you mean take?"},
       {"AB take=two", "f:1: 'two' is not a whole number"},
       {"AB take=-1", "f:1: '' is not a whole number"},
       {"AB take=1 take=2", "f:1: take is given twice"},
       {"take=2", "f:1: the letters come first"},
       {"AB reuse take=4000000000", "f:1: the letters or the words are past the limit of 1000"},
       {"\"AB", "f:1: a quote is never closed"}});
}

}  // namespace exercise_readers_test
}  // namespace pb::test
