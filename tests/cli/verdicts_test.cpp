// Each faulty entry gets exactly its verdict, and costs nobody else anything.

#include <algorithm>

#include "harness/challenges.hpp"

namespace pb::test {
namespace {

class Verdicts : public testing::TestWithParam<Faulty> {};

TEST_P(Verdicts, AreExact) { expect_verdict("cube", GetParam().entry, GetParam()); }

const Words quick{"--time-limit", "0.3"};
const Words quick_setup{"--setup-limit", "0.3"};
const Words small{"--memory-limit", "64"};

const std::vector<Faulty> faulty_entries{
    {"stops-early", "wrong-answer", "call 20 returned 1, but the cube is not solved"},
    {"returns-two", "wrong-answer", "returned 2"},
    {"loses-the-cube", "wrong-answer", "converters do not give back"},
    {"two-turns", "bad-move", "call 1 made"},
    {"thinks-first", "bad-move", "call 1 made no move"},
    {"dithers", "move-loop", "a cycle of 2 moves"},
    {"accepts-illegal", "missed-illegal", "returned 1 on an unsolvable cube"},
    {"never-refuses", "missed-illegal", "not refused in 100,000 calls"},
    {"refuses-legal", "false-illegal", "returned -1 on a solvable cube"},
    {"lazy-unwatched", "inconsistent", "in a timed solve"},
    {"counts-calls", "inconsistent", "replayed and checked step by step"},
    {"crashes", "crash", "SIGSEGV"},
    {"exits", "crash", "called exit(0)"},
    {"hangs", "timeout", "a case took more than 0.3 s", quick},
    {"hoards-memory", "memory-limit", "64.0 MiB", small},
    {"starts-thread", "forbidden-call", "clone"},
    {"fails-setup", "load-error", "EntrySetup returned 7"},
    {"newer-abi", "load-error", "ABI version 2, and this bench has version 1; upgrade"},
    {"undefined-symbol", "load-error", "undefined symbol: forgotten_helper; define it"},
    {"writes-input", "wrong-answer", "wrote to its input"},
    {"overruns-output", "crash", "past the end of the MikeCube to write"},
    {"overruns-storage", "crash", "past the end of its RubiksCube"},
    {"overruns-slightly", "crash", "past the end of its RubiksCube"},
    {"scribbles", "crash", "belongs to the bench"},
    {"replies-early", "crash", "belongs to the bench"},
    {"closes-descriptors", "crash", "descriptor that belongs to the bench"},
    {"overflows-stack", "crash", "stack overflow"},
    {"huge-tables", "memory-limit", "of static data", small},
    {"floods", "timeout", "a case took more", quick},
    {"sleeps-for-ever", "timeout", "a case took more", quick},
    {"hangs-in-setup", "timeout", "set-up took more than 0.3 s", quick_setup},
    {"hangs-on-load", "timeout", "set-up took more than 0.3 s", quick_setup},
    {"fails-rarely", "false-illegal", "returned -1"},
    {"fails-every-500th", "false-illegal", "returned -1"},
};

INSTANTIATE_TEST_SUITE_P(Cube, Verdicts, testing::ValuesIn(faulty_entries), name_of);

Json failure_of(const std::string& name) {
  return judge_cube({"--check", test_entry(name)}).entry(name)["failure"];
}

TEST(Failure, IsShrunkToTheShortestScramble) {
  EXPECT_EQ(failure_of("refuses-legal")["case"], "U");
  EXPECT_EQ(failure_of("crashes")["about"], "the solved cube");
  EXPECT_THAT(failure_of("accepts-illegal")["about"], testing::StartsWith("a solved cube with"));
}

TEST(Failure, ShowsTheLastOutputEvenWithoutALineEnd) {
  EXPECT_EQ(failure_of("crashes")["output"], "about to crash");
}

TEST(Failure, ThatNeedsItsHistoryIsReproducedWithTheSeed) {
  EXPECT_THAT(failure_of("fails-every-500th")["reproduce"], HasSubstr("--seed 1994 --check"));
}

TEST(Verdict, TheGateGoesOnCountingAfterAFailure) {
  const Json checks =
      judge_cube({"--check", test_entry("accepts-illegal")}).entry("accepts-illegal")["checks"];
  EXPECT_EQ(checks["illegal"][0], 0);
  EXPECT_GT(checks["illegal"][1], 1);
  EXPECT_EQ(checks["random"][0], checks["random"][1]);
}

TEST(Verdict, TheMoveLimitIsTheOnlyBoundOnLength) {
  const Judged run = judge_cube({"--check", "--move-limit", "100", "cube-layers", "cube-chain"});
  EXPECT_EQ(run.entry("cube-layers")["verdict"], "move-loop");
  EXPECT_THAT(run.entry("cube-layers")["detail"], HasSubstr("not solved in 100 calls"));
  EXPECT_EQ(run.entry("cube-chain")["verdict"], "pass");
}

}  // namespace
}  // namespace pb::test
