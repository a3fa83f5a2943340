// The script behind the GitHub Action and the GitLab job.

#include <regex>

#include "harness/bench.hpp"

namespace pb::test {
namespace {

class LeaderboardScript : public testing::Test {
 protected:
  Finished run(const Words& variables) const {
    return Process(Words{"env", "-C", scratch.path(), "PB_BENCH=" + bench_program(),
                         "GITHUB_STEP_SUMMARY=summary", "GITHUB_OUTPUT=outputs",
                         "PB_OPTIONS=--rounds 2 --no-builtins"} +
                   variables + Words{PB_SOURCE_DIR "/scripts/leaderboard"})
        .wait();
  }

  Json board() const {
    return checked_record(read(scratch.path("leaderboard/results.json")))["boards"][0];
  }

  Scratch scratch;
};

TEST_F(LeaderboardScript, BuildsAHistoryAndPublishesEvenWhenAnEntryBreaks) {
  const Words variables{"PB_ENTRIES=entries/*.so\n\n  cube-chain\r", "PB_HISTORY=history",
                        "PB_FAIL_ON_REGRESSION=10"};
  const std::string entry =
      scratch.copy(builtin("cube-layers"), "entries/my entry $(touch ran).so");
  const Finished first = run(variables);
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_THAT(first.err, HasSubstr("no earlier run"));
  EXPECT_EQ(board()["clock"], "all-in");
  EXPECT_EQ(board()["entries"].size(), 2);
  EXPECT_THAT(read(scratch.path("summary")), HasSubstr("| `cube-chain` |"));
  EXPECT_EQ(read(scratch.path("outputs")), "results=leaderboard/results.json\n");
  EXPECT_FALSE(fs::exists(scratch.path("ran")));

  fs::copy_file(test_entry("exits"), entry, fs::copy_options::overwrite_existing);
  EXPECT_EQ(run(variables + Words{"PB_ALLOW_FAILURES=true"}).status, 1);
  EXPECT_EQ(board()["entries"][1]["change"]["regression"], true);
  EXPECT_THAT(read(scratch.path("leaderboard/index.html")), HasSubstr(R"("anchor":"cube-chain")"));
  for (const char* name : {"results.csv", "junit.xml", "summary.md", "benchmark-action.json"}) {
    EXPECT_THAT(read(scratch.path("leaderboard/") + name), HasSubstr("cube-chain"));
  }
}

TEST_F(LeaderboardScript, GatesAgainstARevision) {
  const std::string entry = scratch.copy(builtin("cube-layers"), "entries/mine.so");
  ASSERT_EQ(shell("cd " + scratch.path() +
                  " && git init -q . && git add -A && git -c user.name=a -c user.email=a@b commit "
                  "-qm first")
                .status,
            0);
  fs::copy_file(test_entry("exits"), entry, fs::copy_options::overwrite_existing);
  const Words variables{"PB_FAIL_ON_REGRESSION=5", "PB_ALLOW_FAILURES=true", "PB_HISTORY=history"};
  EXPECT_THAT(run(variables + Words{"PB_AGAINST=" + std::string(40, '0')}).err,
              HasSubstr("no earlier revision"));
  EXPECT_EQ(run(variables + Words{"PB_AGAINST=HEAD"}).status, 1);
  EXPECT_THAT(read(scratch.path("summary")), HasSubstr("and now gets crash"));
}

TEST_F(LeaderboardScript, KeepsTheLatestThirtyRuns) {
  for (int i = 10; i < 45; ++i)
    scratch.write("history/run-19" + std::to_string(i) + ".json", R"({"format": 1, "boards": []})");
  ASSERT_EQ(run({"PB_ENTRIES=cube-chain", "PB_HISTORY=history", "PB_REDACT=true"}).status, 0);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path("history")), {}), 30);
  EXPECT_TRUE(fs::exists(scratch.path("history/run-1916.json")));
  EXPECT_THAT(read(scratch.path("summary")), HasSubstr("seed and cases withheld"));
}

TEST_F(LeaderboardScript, AMistakePublishesNothing) {
  for (const char* mistake : {"PB_ENTRIES=none/*.so", "PB_REDACT=yes", "PB_FAIL_ON_REGRESSION=5",
                              "PB_CHALLENGE=$(true)"}) {
    EXPECT_EQ(run({"PB_ENTRIES=cube-chain", mistake}).status, 2) << mistake;
    EXPECT_FALSE(fs::exists(scratch.path("outputs")));
  }
}

TEST(CiFiles, ASlurmShardAsksForAllOfItsNodesMemory) {
  const Scratch scratch;
  fs::permissions(scratch.write("bin/sbatch", "#!/bin/sh\necho \"$@\" >>calls\necho 7\n"),
                  fs::perms::owner_all);
  scratch.write("contest.toml", "");
  const std::string submit =
      "PB_BENCH=" + bench_program() + " " PB_SOURCE_DIR "/ci/slurm-contest.sh contest.toml 2 out";
  const Finished run =
      shell("cd " + scratch.path() + "; PATH=$PWD/bin:$PATH; unset SBATCH_MEM_PER_NODE; " + submit +
            " && SBATCH_MEM_PER_NODE=8G " + submit);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read(scratch.path("calls")),
              testing::ContainsRegex("--exclusive --mem 0 .*--exclusive --mem 8G "));
}

TEST(CiFiles, SetOnlyVariablesThatTheScriptReads) {
  const std::string script = read(PB_SOURCE_DIR "/scripts/leaderboard");
  const std::regex variable("(PB_[A-Z_]+):");
  for (const char* file : {"/action.yml", "/ci/gitlab-ci.yml"}) {
    const std::string text = read(PB_SOURCE_DIR + std::string(file));
    EXPECT_THAT(text, HasSubstr("/scripts/leaderboard"));
    for (std::sregex_iterator each(text.begin(), text.end(), variable), end; each != end; ++each) {
      EXPECT_THAT(script, HasSubstr(each->str(1)));
    }
  }
}

}  // namespace
}  // namespace pb::test
