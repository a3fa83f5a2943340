// Correct entries: the built-in ones, and those that lean on what the ABI promises.

#include "harness/bench.hpp"
#include "scramblers/random.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

TEST(CubeEntries, TheBuiltInsPassEveryCheck) {
  for (const char* seed : {"1", "2"}) {
    const Judged run = judge_cube({"--check", "--seed", seed});
    EXPECT_THAT(run.names(),
                testing::UnorderedElementsAre("cube-chain", "cube-layers", "cube-thistlethwaite",
                                              "cube-two-phase"));
    for (const Json& entry : run.board()["entries"]) {
      EXPECT_EQ(entry["verdict"], "pass") << run.out;
      EXPECT_EQ(entry["checks"]["illegal"], Json({350, 350}));
    }
  }
}

TEST(CubeEntries, ThePortablePathPassesAndMakesTheSameMoves) {
  const std::string portable = test_entry("cube-chain-portable");
  const Judged run = judge_cube({"--check", "cube-chain", portable});
  ASSERT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.entry("cube-chain")["peak_memory_bytes"].get<std::int64_t>(),
              testing::AllOf(testing::Gt(1 << 20), testing::Lt(16 << 20)));

  const std::string cubes =
      bench({"generate", "--challenge", "cube", "--seed", "1", "--count", "2000"}).out;
  const Finished solved =
      bench({"solve", "--challenge", "cube", "--entry", "cube-chain", "-"}, cubes);
  ASSERT_EQ(solved.status, 0);
  EXPECT_TRUE(bench({"solve", "--challenge", "cube", "--entry", portable, "-"}, cubes).out ==
              solved.out);
}

std::vector<int> face_turns_for(const std::string& cubes, const Words& options = {}) {
  const Finished run = bench(Words{"solve", "--challenge", "cube", "--json", "-"} + options, cubes);
  EXPECT_EQ(run.status, 0) << run.err;
  std::vector<int> turns;
  for (const std::string_view line : words_of(run.out, "\n"))
    turns.push_back(Json::parse(line)["face_turns"]);
  return turns;
}

TEST(CubeEntries, SpendingLittleTimeGivesNoLongerASolution) {
  const Finished run = bench({"solve", "--challenge", "cube", "--json", "--spend", "1", "--puzzle",
                              "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"});
  EXPECT_EQ(Json::parse(run.out)["face_turns"], 20);
}

TEST(CubeEntries, TwoPhaseTakesAtMostTwentyTurns) {
  const std::string superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2\n";
  const std::vector<int> turns = face_turns_for(
      superflip + bench({"generate", "--challenge", "cube", "--seed", "1", "--count", "600"}).out);
  EXPECT_EQ(turns.size(), 601);
  EXPECT_EQ(turns.front(), 20);
  EXPECT_EQ(std::ranges::max(turns), 20);
}

// Each of a scramble's own beginnings is a scramble too, and one turn gains one at most.
TEST(CubeEntries, TwoPhaseGivesTheShortestForUpToTenTurns) {
  Random random({1});
  std::string cubes;
  for (int scramble = 0; scramble < 60; ++scramble) {
    std::string line;
    for (int turn = 0; turn < 10; ++turn) {
      line += {"UDRLFB"[random.below(6)], " 2'"[scramble % 10 == 0 ? 1 : random.below(3)], ' '};
      cubes.append(line).append("\n");
    }
  }
  const std::vector<int> turns = face_turns_for(cubes);
  ASSERT_EQ(turns.size(), 600);
  for (std::size_t i = 0; i < turns.size(); ++i)
    EXPECT_LE(std::abs(turns[i] - (i % 10 == 0 ? 0 : turns[i - 1])), 1) << i;
  EXPECT_THAT(face_turns_for("R2 L2 U2 D2 R2 L2 U2 D2 F\n(R U R' U')5\n(R2 U2)5"),
              ElementsAre(1, 4, 2));
}

TEST(CubeEntries, TwoPhaseMakesItsTablesAgainIfTheyAreDamaged) {
  const Scratch cache;
  const auto solved = [&] {
    return shell("XDG_CACHE_HOME=" + cache.path() + " " + bench_program() +
                 " solve --challenge cube --puzzle 'R U F D2'")
        .out;
  };
  const std::string right = solved();
  EXPECT_THAT(right, testing::EndsWith(": D2 F' U' R'\n"));
  const fs::path file = *fs::directory_iterator(cache.path("puzzlebench/tables"));
  const std::size_t size = fs::file_size(file);
  fs::resize_file(file, 1000);
  fs::resize_file(file, size);
  EXPECT_EQ(solved(), right);
  EXPECT_NE(read(file).find_first_not_of('\0', size / 2), std::string::npos);
  EXPECT_TRUE(fs::is_empty(cache.path("puzzlebench/work")));
}

TEST(CubeEntries, TheSuiteFewestRanksByFaceTurns) {
  const Judged run = judge_cube({"--suite", "fewest", "--rounds", "9", test_entry("two-turns")});
  EXPECT_THAT(run.names(), ElementsAre("cube-two-phase", "cube-thistlethwaite", "cube-chain",
                                       "cube-layers", "two-turns"))
      << run.out;
  EXPECT_LE(run.entry("cube-two-phase")["figures"]["face_turns"], 22);
  EXPECT_EQ(run.entry("two-turns")["verdict"], "bad-move");
}

// In a sanitizer build, these are instrumented copies.
TEST(CubeEntries, TheBuiltInsRunInTheBenchsOwnProcess) {
  const fs::path folder = fs::path(PB_BUILD_DIR) / (PB_SANITIZED ? "sanitized-entries" : "entries");
  for (const std::string name : {"layers", "chain", "thistlethwaite", "two-phase"}) {
    const fs::path file = folder / ("cube-" + name + ".so");
    const std::string cubes =
        "R\nU2 "
        "F\nUUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB\nRRRRURRRRRRRRRRRRRRRRRFRRRRRRRR"
        "DRRRRRRRRLRRRRRRRRBRRRR";
    for (const Words& what : {Words{"--count", "200", "--seed", "1"}, Words{"--puzzle", cubes}}) {
      const Finished run = bench(Words{"profile", "--challenge", "cube", file} + what);
      EXPECT_EQ(run.status, 0) << file << run.out << run.err;
    }
  }
}

TEST(CubeEntries, AnEntryFromTheArticleAloneIsRanked) {
  const Judged run = judge_cube({"--no-builtins", "--rounds", "3", test_entry("from-1994")});
  const Json& entry = run.entry("from-1994");
  EXPECT_EQ(entry["verdict"], "pass") << run.out;
  EXPECT_EQ(entry["rank"], Json({1, 1}));
  EXPECT_EQ(entry["author"], nullptr);
}

TEST(CubeEntries, TheBenchKeepsItsPromisesAboutStorageAndOrder) {
  const Judged run =
      judge_cube({"--no-builtins", "--rounds", "3", test_entry("checks-the-promises")});
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST(CubeEntries, LayersKeepsToSixtyColumns) {
  const std::string source = read(PB_SOURCE_DIR "/reference_entries/cube/layers/layers.c");
  ASSERT_THAT(source, HasSubstr("SolveRubiksCube"));
  for (const std::string_view line : split(source, '\n')) EXPECT_LE(line.size(), 60) << line;
}

}  // namespace
}  // namespace pb::test
