#include "challenges/exact-cover/referee/puzzle.hpp"
#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "scramblers/exact-cover/counter.hpp"
#include "scramblers/exact-cover/families.hpp"
#include "scramblers/exact-cover/packing.hpp"

namespace pb::test {
namespace exact_cover_test {

using namespace exact_cover;

const std::string challenge = "exact-cover";
const std::string textbook = "A B C D E F G\nC E F\nA D G\nB C F\nA D\nB G\nD E G\n";

// Tries every set of options against the definition.
std::int64_t count_by_definition(const Instance& instance) {
  std::int64_t count = 0;
  for (std::uint32_t set = 0; set < 1U << instance.option_count(); ++set) {
    std::vector<std::vector<std::uint32_t>> uses(instance.item_count());
    bool valid = true;
    for (std::uint32_t option = 0; option < instance.option_count(); ++option) {
      if ((set >> option & 1) == 0) continue;
      valid &= instance.can_be_chosen(option);
      for (const Use& use : instance.option(option)) uses[use.item].push_back(use.colour);
    }
    for (std::uint32_t item = 0; item < instance.item_count(); ++item) {
      const std::vector<std::uint32_t>& colours = uses[item];
      if (item < instance.primary) valid &= colours.size() == 1;
      for (const std::uint32_t colour : colours) {
        valid &= colours.size() == 1 || (colour != 0 && colour == colours[0]);
      }
    }
    count += valid ? 1 : 0;
  }
  return count;
}

TEST(ExactCoverCounter, AgreesWithTheDefinition) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    const Instance instance = random_instance({.primary = 1 + random.below(4),
                                               .secondary = 1 + random.below(3),
                                               .colours = random.below(3),
                                               .longest = 2,
                                               .planted = 1,
                                               .noise = 6},
                                              random);
    const std::int64_t count = count_by_definition(instance);
    RC_ASSERT(count > 0);
    RC_ASSERT(count_solutions(instance).found == count);
    RC_ASSERT(count_solutions(shuffled(instance, random)).found == count);
    RC_ASSERT(count_solutions(instance, 2).found == std::min<std::int64_t>(count, 2));
  });
}

TEST(ExactCoverCounter, GivesThePublishedCounts) {
  EXPECT_EQ(count_solutions(queens(8)).found, 92);
  EXPECT_EQ(count_solutions(langford(8)).found, 300);
  EXPECT_EQ(count_solutions(langford(6)).found, 0);
  EXPECT_EQ(count_solutions(soma_cube()).found, 11'520);
  EXPECT_EQ(count_solutions(pentomino_rectangle(3, 20)).found, 8);
  EXPECT_EQ(pentomino_rectangle(6, 10).option_count(), 2056);
  EXPECT_EQ(domino_tilings({8, 8}), 12'988'816);
}

TEST(ExactCoverCounter, SaysWhenItRunsOutOfSteps) {
  const Count count = count_solutions(queens(12), 0, 100'000);
  EXPECT_FALSE(count.settled);
  EXPECT_LT(count.found, 14'200);
}

TEST(ExactCoverGenerators, KeepTheirPromises) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    exact_cover::Board board{4, 5};
    board.punch(random, 1, 0);
    board.punch(random, 1 + static_cast<int>(seed % 2), 1);
    RC_ASSERT(count_solutions(dominoes(board)).found == domino_tilings(board));
    RC_ASSERT(count_solutions(shuffled(forced_chain(1 + seed % 300, random), random)).found == 1);
    for (const Instance& planted : {planted_packing(random, 2, 2), matching_tiles(random, 2, 2, 5),
                                    graph_colourings(random, 6, 7, 3)}) {
      RC_ASSERT(!defect_of(planted));
      RC_ASSERT(count_solutions(planted, 1).found == 1);
    }
  });
}

TEST(ExactCoverSolve, AnswersInTheUsersNames) {
  const Finished run = bench({"solve", "--challenge", challenge, "--puzzle", textbook});
  EXPECT_EQ(
      run.out,
      "solved: the solution is unique\n  option 0: C E F\n  option 3: A D\n  option 4: B G\n");
  EXPECT_EQ(solved_one(challenge, textbook), Json::parse(R"({"status": "solved", "count": 1,
      "complete": true, "solutions": [[0, 3, 4]], "count_checked": true, "line": 1})"));
  EXPECT_THAT(bench({"solve", "--challenge", challenge, "--puzzle", "A B\np 1 0\nq 0 1"}).out,
              HasSubstr("option q: B"));
}

TEST(ExactCoverSolve, HonoursLimitAndKeep) {
  const std::string text = Puzzle{queens(6)}.text();
  const auto answer = [&](const Words& options) {
    const Json json = solved_one(challenge, text, options);
    return Json({json["count"], json["complete"], json["solutions"].size()});
  };
  EXPECT_EQ(answer({}), Json({2, false, 1}));
  EXPECT_EQ(answer({"--limit", "0", "--keep", "9"}), Json({4, true, 4}));
  EXPECT_EQ(answer({"--limit", "4", "--keep", "0"}), Json({4, false, 0}));
  EXPECT_EQ(answer({"--limit", "5"}), Json({4, true, 1}));
  const Finished greedy =
      bench({"solve", "--challenge", challenge, "--keep", "99999999999", "-"}, text);
  EXPECT_EQ(greedy.status, 2);
  EXPECT_THAT(greedy.err, HasSubstr("lower --keep"));
}

TEST(ExactCoverSolve, NamesWhatIsWrongWithAPuzzle) {
  const auto outcome = [](const std::string& text) {
    const Json json = solved_one(challenge, text);
    return json["status"].get<std::string>() + ": " + json["reason"].get<std::string>();
  };
  EXPECT_EQ(outcome("A B C\nA\nC"), "unsolvable: item 'B' is in no option");
  EXPECT_EQ(outcome("A B\nA\nB Z"), "illegal: option 1, on line 3, has 'Z', which is not an item");
  EXPECT_EQ(outcome("A B\nA B A"), "illegal: option 0, on line 2, has item 'A' twice");
  EXPECT_THAT(outcome("A B\nA:red B"), HasSubstr("gives a colour to 'A', which is a primary item"));
}

TEST(ExactCoverSolve, HasNoDepthCap) {
  Random random({1});
  const std::string text = Puzzle{shuffled(forced_chain(100'000, random), random)}.text();
  const Json json = solved_one(challenge, text);
  EXPECT_EQ(json["solutions"][0].size(), 100'000);
  EXPECT_EQ(json["count"], 1);
  EXPECT_EQ(json["count_checked"], true);
}

TEST(ExactCoverSolve, SaysWhenACountIsOnlyTheEntrysWord) {
  const Json json = solved_one(challenge, Puzzle{dominoes({8, 8})}.text(), {"--limit", "0"});
  EXPECT_EQ(json["count"], 12'988'816);
  EXPECT_EQ(json["count_checked"], false);
}

// Many more items send a puzzle to the weighted search, and change no count.
TEST(ExactCoverHybrid, LargeAndSmallInstancesAgree) {
  Random random({1});
  std::string text;
  Json expected = Json::array();
  for (std::uint32_t i = 0; i < 40; ++i) {
    const Instance core = i % 2 == 0 ? random_instance({14, 4, i % 3, 1, 3, 2, 40}, random)
                                     : thinned(dominoes({4, 6}), 2, random);
    Instance padded{core.primary + 300, core.secondary};
    for (std::uint32_t item = 0; item < 300; ++item) padded.add({{item}});
    for (std::uint32_t number = 0; number < core.option_count(); ++number) {
      Option option = core.option(number);
      for (Use& use : option) use.item += 300;
      padded.add(option);
    }
    text += Puzzle{core}.text() + "\n" + Puzzle{shuffled(padded, random)}.text() + "\n";
    expected.insert(expected.end(), 2, count_solutions(core).found);
  }
  Json counts;
  for (const Json& each : solved(challenge, text, {"--limit", "0", "--keep", "30"})) {
    counts.push_back(each.value("count", -1));
  }
  EXPECT_EQ(counts, expected);
}

TEST(ExactCoverHybrid, FindsAFirstSolutionOfManyQueens) {
  for (const std::uint32_t size : {64, 100, 150}) {
    const Finished run =
        bench({"solve", "--challenge", challenge, "--json", "-"}, Puzzle{queens(size)}.text());
    EXPECT_EQ(Json::parse(run.out)["count"], 2) << size;
  }
}

TEST(ExactCoverHybrid, CountsAndKeepsTheSameOnSeveralCores) {
  Random random({1});
  for (const Instance& instance : {queens(13), graph_colourings(random, 44, 66, 3)}) {
    const auto answer_with = [&](const char* threads) {
      return Json::parse(bench({"solve", "--challenge", challenge, "--json", "--limit", "0",
                                "--keep", "5000", "--threads", threads, "-"},
                               Puzzle{instance}.text())
                             .out);
    };
    const Json shared = answer_with("3");
    EXPECT_EQ(shared["count"], answer_with("1")["count"]);
    EXPECT_EQ(shared["solutions"].size(), 5000);
    EXPECT_TRUE(shared == answer_with("3"));
  }
}

TEST(ExactCoverHybrid, CountsSaturate) {
  const auto count = [](std::uint32_t items) {
    Instance twins{items};
    for (std::uint32_t i = 0; i < 2 * items; ++i) twins.add({{i / 2}});
    const Json json = solved_one(challenge, Puzzle{twins}.text(), {"--limit", "0", "--keep", "5"});
    return Json({json["count"], json["complete"]});
  };
  EXPECT_EQ(count(62), Json({std::int64_t{1} << 62, true}));
  EXPECT_EQ(count(70), Json({INT64_MAX, false}));
}

TEST(ExactCoverSolve, DrawsNamesAsText) {
  const Scratch scratch;
  const std::string file = scratch.path("cover.svg");
  ASSERT_EQ(
      bench({"solve", "--challenge", challenge, "--svg", file, "-"}, "<b> &\n<b>\n&\n").status, 0);
  EXPECT_EQ(shell("xmllint --noout " + file).status, 0);
  EXPECT_THAT(read(file), HasSubstr(">&lt;b&gt;</text>"));
}

TEST(ExactCoverBoard, ShowsEachFamilyInEveryReportThatPeopleRead) {
  const Scratch scratch;
  const Judged run = judge(challenge, {"--rounds", "3", "--report", scratch.path("r.md"),
                                       "--report", scratch.path("r.html")});
  for (const Json& entry : run.board()["entries"]) {
    EXPECT_EQ(entry["family_ns"].size(), 7);
    for (const Json& ns : entry["family_ns"]) EXPECT_GT(ns, 0);
  }
  for (const std::string& report :
       {run.out, read(scratch.path("r.md")), read(scratch.path("r.html"))}) {
    EXPECT_THAT(report, HasSubstr("family"));
    EXPECT_THAT(report, HasSubstr("langford"));
  }
}

TEST(ExactCoverBoard, AnEntryWithoutColoursIsUnrankedOnlyWhereTheyAre) {
  const Judged run = judge(challenge, {"--suite", "colours", "--check", "exact-cover-algorithm-x"});
  EXPECT_EQ(run.entry("exact-cover-algorithm-x")["verdict"], "unsupported");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(judge(challenge, {"--check", test_entry("exact-cover-ignores-colours")}).status, 0);
}

TEST(ExactCoverBoard, AFailureIsShrunk) {
  const Judged run = judge(challenge, {"--check", test_entry("exact-cover-accepts-illegal")});
  const std::string puzzle = run.entry("exact-cover-accepts-illegal")["failure"]["case"];
  EXPECT_LT(puzzle.size(), 60) << puzzle;
}

class ExactCoverVerdicts : public testing::TestWithParam<Faulty> {};

TEST_P(ExactCoverVerdicts, AreExact) {
  expect_verdict(challenge, "exact-cover-" + GetParam().entry, GetParam());
}

const Words colours{"--suite", "colours"};

const std::vector<Faulty> faulty_entries{
    {"accepts-illegal", "missed-illegal", "did not refuse"},
    {"breaks-a-solution", "wrong-answer", "no solution"},
    {"chooses-idle-options", "wrong-answer", "no solution"},
    {"drops-secondary", "wrong-answer", ""},
    {"fails-then-gives-up", "wrong-answer", "too many"},
    {"hangs", "timeout", "0.3 s", {"--time-limit", "0.3"}},
    {"ignores-colours", "wrong-answer", "too few", colours},
    {"ignores-keep", "crash", "past the end of its output buffer"},
    {"ignores-limit", "wrong-answer", "did not stop at the limit"},
    {"keeps-nothing", "wrong-answer", "kept too few"},
    {"merges-equal-options", "wrong-answer", "too few"},
    {"misses-one", "wrong-answer", "counted too few"},
    {"narrows-colours", "wrong-answer", "too many", colours},
    {"overruns-when-timed", "crash", "past the end of its output buffer"},
    {"refuses-unsolvable", "false-illegal", "PB_ILLEGAL on legal input"},
    {"remembers-counts", "wrong-answer", "counted too"},
    {"repeats-a-solution", "wrong-answer", "one solution twice"},
    {"returns-minus-three", "wrong-answer", "negative value"},
    {"underruns", "crash", "before the start"},
    {"unsolvable-by-size", "wrong-answer", "too few"},
    {"writes-input", "crash", "wrote to its input"},
};

INSTANTIATE_TEST_SUITE_P(, ExactCoverVerdicts, testing::ValuesIn(faulty_entries), name_of);

}  // namespace exact_cover_test
}  // namespace pb::test
