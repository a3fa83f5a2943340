// solve, watch, generate, profile and --cases.

#include "harness/bench.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

const Words solve{"solve", "--challenge", "cube"};
const Words generate{"generate", "--challenge", "cube"};
constexpr const char* twisted = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
constexpr const char* solved_net =
    "   000\n   000\n   000\n111222333\n111222333\n111222333\n   444\n";

Json solve_one(const std::string& puzzle) {
  return Json::parse(bench(solve + Words{"--json", "--puzzle", puzzle}).out);
}

TEST(Solve, ItsMovesUndoTheScramble) {
  const std::string scramble = "R U2 F' D L B2 R'";
  const Json answer = solve_one(scramble);
  EXPECT_EQ(answer["status"], "solved");
  const Json undone = solve_one(scramble + " " + joined(answer["moves"].get<Words>(), " "));
  EXPECT_EQ(undone["status"], "solved");
  EXPECT_EQ(undone["moves"], Json::array());
}

TEST(Solve, PrintsTheUsualNotationAndHowToHoldTheCube) {
  EXPECT_EQ(bench(solve + Words{"-"}, "R U\nD2\n").out,
            "line 1: solved in 2 turns, holding the cube as the scramble left it: U' R'\n"
            "line 2: solved in 1 turn, holding the cube as the scramble left it: D2\n");
  const Json typed = solve_one(
      "Up: YYY YYY YYY\nDown: WWW WWW WWW\nFront: RRR BBB BBB\nRight: GGG RRR RRR\n"
      "Back: OOO GGG GGG\nLeft: BBB OOO OOO");
  EXPECT_EQ(typed["hold"], "with yellow on top and blue in front");
  EXPECT_EQ(typed["solution"], "U'");
}

TEST(Solve, AnIllegalCubeIsExplainedAndTheRestAreSolved) {
  const Finished run = bench(solve + Words{"-"}, std::string("My cubes\n") + twisted + "\nR R'\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out,
            "line 2: illegal: the corner at URF is twisted\nline 3: already solved: no moves\n");
  EXPECT_THAT(run.err, HasSubstr("standard input:1: 'My cubes' is taken as a title"));
  EXPECT_EQ(solve_one(twisted)["status"], "illegal");
}

TEST(Solve, ASlipAnywhereStopsItBeforeAnyOutput) {
  const Scratch scratch;
  const Finished run = bench(solve + Words{scratch.write("cubes.txt", "R U\nR Q\n")});
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, HasSubstr("cubes.txt:2: 'Q' at column 3 is not a move"));
  EXPECT_THAT(bench(solve).err, HasSubstr("give either a FILE"));
  EXPECT_THAT(bench(solve + Words{scratch.path()}).err, HasSubstr("Is a directory"));
  EXPECT_THAT(bench(solve + Words{"/dev/zero"}).err,
              HasSubstr("larger than the limit of 64.0 MiB"));
}

TEST(Solve, AnEntrysFailureIsNotPassedOffAsAnAnswer) {
  const Finished run =
      bench(solve + Words{"--json", "--entry", test_entry("two-turns"), "--puzzle", "R U F"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(Json::parse(run.out)["verdict"], "bad-move");
}

TEST(Watch, PrintsPlainNetsInAPipe) {
  const Finished run = bench({"watch", "--entry", "cube-two-phase", "--puzzle", "R'"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::StartsWith("0: start\n   005\n   005\n   005\n111220333\n"));
  EXPECT_THAT(run.out, HasSubstr(std::string("1: R\n") + solved_net));
  EXPECT_THAT(run.out, Not(HasSubstr("\x1b")));
}

TEST(Watch, StopsAtABadMove) {
  const Finished run = bench({"watch", "--entry", test_entry("two-turns"), "--puzzle", "R U F"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("1: the faulty call"), HasSubstr("bad-move")));
}

TEST(Watch, StepsAndPlaysOnATerminal) {
  const auto on_terminal = [](const std::string& options, const std::string& keys) {
    const std::string command =
        bench_program() + " watch --entry cube-two-phase --puzzle 'R U F' " + options;
    return Process({"env", "TERM=xterm", "NO_COLOR=", "script", "-qec", command, "/dev/null"}, keys)
        .wait()
        .out;
  };
  const std::string stepped = on_terminal("", "llhq\n");
  EXPECT_THAT(stepped,
              testing::AllOf(HasSubstr("48;5;167m"), HasSubstr("\n2/"), Not(HasSubstr("\n3/"))));
  EXPECT_THAT(on_terminal("--delay 0 </dev/null", ""),
              testing::AllOf(HasSubstr("\n3/"), HasSubstr("solved in")));
}

TEST(Generate, ASeedFixesThePuzzlesAndSolveReadsThem) {
  for (const char* suite : {"random", "short"}) {
    const Words words = generate + Words{"--suite", suite, "--seed", "7", "--count"};
    const std::string cubes = bench(words + Words{"3000"}).out;
    EXPECT_THAT(cubes, testing::StartsWith(bench(words + Words{"2"}).out));
    const Finished run = bench(solve + Words{"-"}, cubes);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(split(trimmed(run.out), '\n').size(), 3000);
  }
  EXPECT_THAT(bench(generate).err, HasSubstr("seed "));
}

TEST(OwnCases, AreCheckedAndTimedUnderTheirOwnWorkload) {
  const Scratch scratch;
  const auto run_on = [&](const std::string& text) {
    return judge_cube(
        {"--no-builtins", "--rounds", "2", "cube-chain", "--cases", scratch.write("cases", text)});
  };
  const auto chain_moves = [](const std::string& puzzle) {
    const Words options{"--entry", "cube-chain", "--json", "--puzzle", puzzle};
    return Json::parse(bench(solve + options).out)["moves"].size();
  };
  const Judged run = run_on(std::string("R U\nF2\n") + twisted);
  EXPECT_EQ(run.entry("cube-chain")["checks"]["cases"], Json({3, 3}));
  EXPECT_EQ(run.entry("cube-chain")["moves_per_case"],
            (chain_moves("R U") + chain_moves("F2")) / 2);
  EXPECT_EQ(run.entry("cube-chain")["samples"][0]["cases"], 2);
  EXPECT_EQ(run.board()["workload"],
            run_on(twisted + std::string("\r\nF F\r\nRU")).board()["workload"]);
  EXPECT_NE(run.board()["workload"], run_on("R U").board()["workload"]);
  EXPECT_THAT(bench({"--challenge", "cube", "--cases", "-"}, twisted).err,
              HasSubstr("nothing to time"));
}

TEST(Profile, RunsTheEntryInItsOwnProcess) {
  const Words profile{"profile", "--challenge", "cube"};
  EXPECT_THAT(bench(profile + Words{"--count", "100", "cube-layers"}).out,
              HasSubstr("100 cases passed"));
  EXPECT_THAT(bench(profile + Words{"--check", test_entry("accepts-illegal")}).out,
              HasSubstr("missed-illegal"));
  // Its exit(0) ends the bench itself, before any result.
  const Finished exited = bench(profile + Words{"--puzzle", "R", test_entry("exits")});
  EXPECT_EQ(exited.out, "");
}

}  // namespace
}  // namespace pb::test
