// The referees and the answers of the six classic exercises.

#include <algorithm>
#include <numeric>

#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "scramblers/arrangements/words.hpp"
#include "scramblers/assignment/pay_table.hpp"
#include "scramblers/magic-search/completions.hpp"
#include "scramblers/magic/square.hpp"
#include "scramblers/wonders/science.hpp"

namespace pb::test {
namespace exercises_test {

using Numbers = std::vector<std::uint32_t>;

std::string text_for(const std::string& challenge, const std::string& puzzle,
                     const Words& options = {}) {
  return bench(Words{"solve", "--challenge", challenge, "-"} + options, puzzle).out;
}

TEST(Magic, TheRefereeTakesAnyMagicSquareAndNothingElse) {
  const auto rule = [](const Numbers& cells) {
    const auto flaw = magic::flaw_of(3, cells);
    return flaw ? flaw->rule : "";
  };
  EXPECT_EQ(rule({2, 7, 6, 9, 5, 1, 4, 3, 8}), "");
  EXPECT_EQ(rule({8, 1, 6, 3, 5, 7, 4, 9, 2}), "");
  EXPECT_EQ(rule({5, 5, 5, 5, 5, 5, 5, 5, 5}), "a number is repeated");
  EXPECT_EQ(rule({1, 6, 5, 8, 4, 0, 3, 2, 7}), "a cell is unwritten or out of range");
  EXPECT_EQ(rule({1, 2, 3, 4, 5, 6, 7, 8, 9}), "a row has the wrong sum");
  EXPECT_EQ(rule({7, 2, 6, 9, 5, 1, 4, 3, 8}), "a column has the wrong sum");
  EXPECT_EQ(rule({7, 2, 6, 5, 9, 1, 3, 4, 8}), "a diagonal has the wrong sum");
  EXPECT_EQ(judge("magic", {"--check", test_entry("magic-transposes")}).status, 0);
}

TEST(Magic, SolvePrintsABoxAndTheSum) {
  EXPECT_EQ(text_for("magic", "1"), "order 1, magic sum 1\n+---+\n| 1 |\n+---+\n");
  EXPECT_THAT(text_for("magic", "4", {"--entry", "magic-three-methods"}),
              HasSubstr("magic sum 34\n+----+----+----+----+\n| 16 |  2 |  3 | 13 |\n+----+"));
  EXPECT_EQ(magic::flaw_of(6, solved_one("magic", "6")["cells"].get<Numbers>()), std::nullopt);
  EXPECT_EQ(solved_one("magic", "2")["reason"], "there is no magic square of order 2");
}

TEST(Magic, SolveDrawsTheSquareOrSaysWhyNot) {
  const Scratch scratch;
  const std::string file = scratch.path("square.svg");
  EXPECT_EQ(bench({"solve", "--challenge", "magic", "--svg", file, "--puzzle", "5"}).status, 0);
  EXPECT_EQ(shell("xmllint --xpath 'count(//*[name()=\"text\"])' " + file).out, "25\n");
  const Finished large = bench({"solve", "--challenge", "magic", "--svg", file, "--puzzle", "257"});
  EXPECT_EQ(large.status, 2);
  EXPECT_THAT(large.err, HasSubstr("too large to draw"));
  EXPECT_THAT(read(file), HasSubstr(">25<"));
}

TEST(Magic, AnEntryWithOneMethodIsRankedInItsOwnSuite) {
  for (const std::string suite : {"odd", "doubly-even", "singly-even", "mixed"}) {
    const Judged run = judge("magic", {"--suite", suite, "--rounds", "2", "--no-builtins",
                                       test_entry("magic-odd-only")});
    EXPECT_EQ(run.entry("magic-odd-only")["verdict"], suite == "odd" ? "pass" : "unsupported");
    EXPECT_EQ(run.status, 0);
  }
}

TEST(MagicSearch, TheRefereeGivesThePublishedCounts) {
  using magic_search::count_completions;
  EXPECT_EQ(count_completions(1, {0}), Count{1});
  EXPECT_EQ(count_completions(2, Numbers(4)), Count{0});
  EXPECT_EQ(count_completions(3, Numbers(9)), Count{8});
  EXPECT_EQ(count_completions(4, Numbers(16)), Count{7040});
  EXPECT_EQ(count_completions(4, Numbers(16), 100), Count{100});
  EXPECT_FALSE(count_completions(5, Numbers(25), 0, 100'000).settled);
}

TEST(MagicSearch, RandomSquaresAreMagic) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    const std::size_t order = 3 + seed % 4;
    RC_ASSERT(!magic::flaw_of(order, magic_search::random_square(order, random)));
  });
}

TEST(MagicSearch, SolveCountsAndFinds) {
  const Json all = solved_one("magic-search", "4", {"--limit", "0", "--keep", "7040"});
  EXPECT_EQ(all["count"], 7040);
  EXPECT_EQ(all["solutions"].size(), 7040);
  EXPECT_EQ(solved_one("magic-search", "4", {"--limit", "33", "--keep", "40"})["solutions"].size(),
            33);
  EXPECT_EQ(solved_one("magic-search", "2 7 . / . . . / . . .")["solutions"],
            Json::parse("[[2,7,6,9,5,1,4,3,8]]"));
  EXPECT_EQ(solved_one("magic-search", "2")["status"], "unsolvable");
  EXPECT_EQ(solved_one("magic-search", "2 . . / . . . / . 2 .")["reason"],
            "2 is at both row 1, column 1 and row 3, column 2");
  for (const Json& large : solved("magic-search", "5\n6\n7\n8\n9\n10\n30\n")) {
    EXPECT_EQ(large.value("count", 0), 2) << large;
  }
}

TEST(Spiral, SolveGivesTheGrid) {
  EXPECT_EQ(solved_one("spiral", "3x4")["cells"], Json({1, 2, 3, 4, 10, 11, 12, 5, 9, 8, 7, 6}));
  EXPECT_EQ(solved_one("spiral", "3 1")["cells"], Json({1, 2, 3}));
  EXPECT_THAT(text_for("spiral", "5"), HasSubstr("| 15 | 24 | 25 | 20 |  7 |"));
  EXPECT_EQ(solved_one("spiral", "-3 -4")["status"], "illegal");
}

// Past 2^23 cells the tuned entries write around the cache.
TEST(LargeGrids, AreRight) {
  const Scratch scratch;
  for (const auto& [challenge, sizes] :
       {std::pair("magic", "2897\n2898\n2900"), {"spiral", "2901x2903\n1x9000001"}}) {
    const std::string tuned = challenge + std::string("-rows");
    const Judged run =
        judge(challenge, {"--check", "--cases", scratch.write("sizes", sizes), tuned});
    EXPECT_EQ(run.entry(tuned)["verdict"], "pass") << run.out;
  }
}

TEST(Wonders, TheRefereeAgreesWithTryingEverySplit) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    const std::int64_t base = random.below(2) * 500;
    const wonders::Piles piles{base + random.below(9), base + random.below(9),
                               base + random.below(9)};
    const std::int64_t jokers = random.below(seed % 2 == 0 ? 8 : 40);
    std::int64_t best = 0;
    for (std::int64_t a = 0; a <= jokers; ++a) {
      for (std::int64_t b = 0; a + b <= jokers; ++b) {
        best = std::max(best,
                        wonders::score_of({piles[0] + a, piles[1] + b, piles[2] + jokers - a - b}));
      }
    }
    RC_ASSERT(wonders::score_of(wonders::best_piles(piles, jokers)) == best);
  });
}

TEST(Wonders, SolveGivesTheScore) {
  EXPECT_EQ(text_for("wonders", "0 0 0 3"), "score 10, with 1 gear, 1 tablet and 1 compass\n");
  EXPECT_EQ(solved_one("wonders", "2 1 0 3")["score"], 26);
  EXPECT_EQ(solved_one("wonders", "1000000 1000000 1000000 1000000")["score"], 6'000'007'000'000);
  EXPECT_EQ(solved_one("wonders", "1 -1 0 0")["reason"], "the number of tablets is negative");
}

TEST(Arrangements, TheFormulaAgreesWithTheListing) {
  using namespace arrangements;
  check_property([](std::uint32_t seed) {
    Random random({seed});
    Rules rules{
        Word(random.below(7)), random.below(3), 2 + random.below(4), random.below(2), {1, 3}};
    for (std::uint8_t& symbol : rules.symbols) symbol = static_cast<std::uint8_t>(random.below(4));
    std::set<Word> words;
    for_each_word(rules, [&](auto word) {
      RC_ASSERT(!flaw_of(rules, word));
      RC_ASSERT(words.emplace(word.begin(), word.end()).second);
    });
    RC_ASSERT(count_words(rules) == std::ssize(words));
  });
  EXPECT_EQ(count_words({Word{1, 2}, 0, 200, 1}), INT64_MAX);
}

TEST(Arrangements, TheExercisesHaveTheirAnswers) {
  const auto visits = [](const std::string& puzzle) {
    return solved_one("arrangements", puzzle, {"--limit", "0"})["count"];
  };
  EXPECT_EQ(visits("RECURSION"), 181'440);
  EXPECT_EQ(visits("RECURSION last=AEIOU"), 1440);
  EXPECT_EQ(visits("AAAAABBBBBBBCDEFGHIJ take=7"), 1'586'880);
  EXPECT_EQ(visits("123 take=3 reuse"), 27);
  EXPECT_EQ(solved_one("arrangements", "ABCDEFGHIJKLMNOPQRST take=7")["words"], 390'700'800);
  // Filtering 20! words would never end.
  EXPECT_EQ(visits("AAAAAAAAAABBBBBBBBBBCDEF last=ABC"), 6 * 21 * 184'756);
}

TEST(Arrangements, TheVisitorStopsAtAChosenWord) {
  const Json found = solved_one("arrangements", "ABC123 take=1..4 reuse find=C3A");
  EXPECT_EQ(found["solutions"], Json({"C3A"}));
  EXPECT_EQ(found["complete"], false);
  EXPECT_EQ(text_for("arrangements", "ABC find=ABB"),
            "unsolvable: 'ABB' uses a symbol too often\n");
}

TEST(Arrangements, LettersAreCharactersAndNotBytes) {
  const Words all{"--limit", "0", "--keep", "9"};
  EXPECT_THAT(solved_one("arrangements", "é日é", all)["solutions"].get<Words>(),
              testing::UnorderedElementsAre("é日é", "éé日", "日éé"));
  EXPECT_THAT(solved_one("arrangements", "e\u0301a", all)["solutions"].get<Words>(),
              testing::UnorderedElementsAre("e\u0301a", "ae\u0301"));
}

TEST(MagicSearch, EverySampleDrawsASquareOfItsSuitesOrder) {
  for (const auto& [suite, order] : {std::pair<std::string, std::string>("dense", "order 5"),
                                     {"order-4", "order 4"},
                                     {"order-3", "order 3"}}) {
    for (const std::string seed : {"1", "2", "3"}) {
      const Judged run = judge("magic-search", {"--suite", suite, "--check", "--seed", seed,
                                                "--no-builtins", "magic-search-bitmask"});
      const Json& entry = run.entry("magic-search-bitmask");
      EXPECT_THAT(entry["showcase_case"].get<std::string>(), testing::HasSubstr(order));
      EXPECT_GT(entry["showcase"]["frames"].size(), 1) << suite << ", seed " << seed;
    }
  }
}

TEST(Assignment, TheRefereeAgreesWithTryingEveryOrder) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    const auto table = assignment::uniform_pay(1 + seed % 6, seed % 5 == 0 ? INT32_MAX : 9, random);
    Numbers jobs(table.workers);
    std::iota(jobs.begin(), jobs.end(), 0U);
    std::int64_t least = INT64_MAX;
    do {
      std::int64_t total = 0;
      for (std::size_t worker = 0; worker < jobs.size(); ++worker)
        total += table.at(worker, jobs[worker]);
      least = std::min(least, total);
    } while (std::next_permutation(jobs.begin(), jobs.end()));
    RC_ASSERT(assignment::least_total(table) == least);
  });
}

// The referee checks each total against its own.
TEST(Assignment, TheTunedEntrySolvesOblongTables) {
  Random random({1});
  std::string tables;
  for (int table = 0; table < 150; ++table) {
    const int workers = random.between(2, 60);
    const int jobs = random.between(2, 60);
    const std::int32_t most = std::array{1, 20, 1'000'000, INT32_MAX - 4000}[table % 4];
    for (int cell = 0; cell < workers * jobs; ++cell) {
      const int product = table % 3 == 0 ? cell / jobs * (cell % jobs) : 0;
      tables += std::to_string(product + random.between(0, most));
      tables += cell % jobs + 1 == jobs ? '\n' : ' ';
    }
    tables += "---\n";
  }
  for (const std::string& entry :
       {builtin("assignment-jv"), test_entry("assignment-jv-portable")}) {
    const Finished run =
        bench({"solve", "--challenge", "assignment", "--entry", entry, "-"}, tables);
    EXPECT_EQ(run.status, 0) << run.err << run.out.substr(0, 2000);
  }
}

// An entry's name starts with its challenge's, and a slash marks where that ends.
class ExerciseVerdicts : public testing::TestWithParam<Faulty> {};

TEST_P(ExerciseVerdicts, AreExact) {
  std::string entry = GetParam().entry;
  const std::string challenge = entry.substr(0, entry.find('/'));
  entry[challenge.size()] = '-';
  expect_verdict(challenge, entry, GetParam());
}

const Words order_4{"--suite", "order-4"};

const std::vector<Faulty> faulty_entries{
    {"magic/accepts-two", "missed-illegal", "order 2"},
    {"magic/all-the-same", "wrong-answer", "a number is repeated"},
    {"magic/expects-zeroes", "wrong-answer", "unwritten"},
    {"magic/returns-zero", "wrong-answer", "did not return 1"},
    {"magic/semi-magic", "wrong-answer", "a diagonal"},
    {"magic/sixteen-bits", "wrong-answer", ""},
    {"magic-search/accepts-repeats", "missed-illegal", "given", order_4},
    {"magic-search/counts-without-mirrors", "wrong-answer", "too few", order_4},
    {"magic-search/keeps-a-mirror", "wrong-answer", "", order_4},
    {"magic-search/refuses-order-two", "false-illegal", "PB_ILLEGAL", order_4},
    {"spiral/checks-the-product", "missed-illegal", "a side below 1"},
    {"spiral/misses-the-centre", "wrong-answer", "wrong number"},
    {"spiral/overruns", "crash", "past the end of its output buffer"},
    {"spiral/swaps-the-sides", "wrong-answer", "wrong number"},
    {"wonders/greedy", "wrong-answer", "too little"},
    {"wonders/ignores-negative-jokers", "missed-illegal", "a negative count"},
    {"wonders/thirty-two-bits", "wrong-answer", "too little"},
    {"arrangements/counts-without-visiting", "wrong-answer", "too few words"},
    {"arrangements/goes-on", "wrong-answer", "after visit() returned nonzero"},
    {"arrangements/ignores-last", "wrong-answer", "must come last"},
    {"arrangements/one-word-over-and-over", "wrong-answer", ""},
    {"arrangements/right-only-when-small", "wrong-answer", "not the right words"},
    {"arrangements/skips-the-empty-word", "wrong-answer", "too few words"},
    {"arrangements/swaps-the-lengths", "missed-illegal", "min_length above max_length"},
    {"assignment/accepts-negative-pay", "missed-illegal", "a negative pay"},
    {"assignment/greedy", "wrong-answer", "cheaper"},
    {"assignment/repeats-a-job", "wrong-answer", "two workers"},
    {"assignment/thirty-two-bits", "wrong-answer", "total"},
};

INSTANTIATE_TEST_SUITE_P(, ExerciseVerdicts, testing::ValuesIn(faulty_entries), name_of);

}  // namespace exercises_test
}  // namespace pb::test
