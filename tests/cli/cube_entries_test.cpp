// Correct entries: the built-in ones, and those that lean on what the ABI promises.

#include "harness/bench.hpp"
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
  const Finished solved = bench({"solve", "--challenge", "cube", "-"}, cubes);
  ASSERT_EQ(solved.status, 0);
  EXPECT_TRUE(bench({"solve", "--challenge", "cube", "--entry", portable, "-"}, cubes).out ==
              solved.out);
}

TEST(CubeEntries, TwoPhaseAveragesThirtyQuarterTurnsOrFewer) {
  const std::string cubes =
      bench({"generate", "--challenge", "cube", "--seed", "1", "--count", "600"}).out;
  const Finished run =
      bench({"solve", "--challenge", "cube", "--entry", "cube-two-phase", "--json", "-"}, cubes);
  ASSERT_EQ(run.status, 0);
  std::size_t moves = 0;
  for (const std::string_view line : split(trimmed(run.out), '\n'))
    moves += Json::parse(line)["moves"].size();
  EXPECT_LE(moves, 30 * 600);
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
