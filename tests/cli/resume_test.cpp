#include <csignal>
#include <set>

#include "harness/bench.hpp"

namespace pb::test {
namespace {

class Resume : public testing::Test {
 protected:
  Resume() {
    scratch.write("class/ann.c", starter);
    scratch.write("class/bo.c", starter + "\n");
    scratch.write("class/broken.c", "int x = ;");
  }

  [[nodiscard]] Judged stored() const { return {{}, checked_record(read(record))}; }

  [[nodiscard]] bool has_rounds(std::size_t count) const {
    if (!fs::exists(record)) return false;
    return Json::parse(read(record))["boards"][0]["progress"]["rounds_done"] >= count;
  }

  const Scratch scratch;
  const std::string starter = read(PB_SOURCE_DIR "/challenges/spiral/starter/entry.c");
  const std::string record = scratch.path("results.json");
  const Words run{"--challenge",         "spiral",          "--no-builtins", "--submissions",
                  scratch.path("class"), "--allow-failures"};
};

TEST_F(Resume, GoesOnAfterCtrlCOrAKillWithNothingButTheRecord) {
  Json kept = Json::array();
  Words command = run + Words{"--rounds", "50", "--report", record};
  for (const int signal : {SIGINT, SIGKILL}) {
    Process process(Words{bench_program()} + command);
    ASSERT_TRUE(eventually([&] { return has_rounds(kept.size() + 2); }));
    kill(process.pid(), signal);
    const Finished stopped = process.wait();
    EXPECT_EQ(stopped.err.find("--resume") != std::string::npos, signal == SIGINT);
    EXPECT_EQ(stored().record["complete"], false);
    EXPECT_THAT(bench({"report", record}).out, HasSubstr("not finished"));
    kept = stored().entry("ann")["samples"];
    command = {"--resume", record};
  }
  EXPECT_EQ(bench(command).status, 0);
  const Json samples = stored().entry("ann")["samples"];
  ASSERT_EQ(samples.size(), 50);
  EXPECT_TRUE(std::equal(kept.begin(), kept.end(), samples.begin()));
  EXPECT_EQ(stored().record["complete"], true);
}

TEST_F(Resume, TakesNewChangedAndWithdrawnEntriesAndCompilesNothingElse) {
  ASSERT_EQ(bench(run + Words{"--rounds", "2", "--report", record}).status, 0);
  const Judged before = stored();
  fs::remove(scratch.path("class/bo.c"));
  scratch.write("class/cy.c", starter + "\n\n");
  ASSERT_EQ(bench(run + Words{"--resume", record}).status, 0);
  EXPECT_THAT(stored().names(), testing::UnorderedElementsAre("ann", "cy", "broken"));
  EXPECT_EQ(stored().entry("ann")["samples"][1], before.entry("ann")["samples"][1]);
  EXPECT_EQ(stored().entry("cy")["samples"][0]["round"], 2);
  EXPECT_EQ(stored().entry("broken")["failure"], before.entry("broken")["failure"]);
  EXPECT_EQ(stored().board()["withdrawn"][0]["name"], "bo");

  scratch.write("class/broken.c", starter);
  const std::string earlier = read(record);
  const std::string other = scratch.path("other.json");
  EXPECT_EQ(bench({"--resume", record, "--report", other}).status, 0);
  EXPECT_EQ(read(record), earlier);
  EXPECT_EQ(Judged({{}, checked_record(read(other))}).entry("broken")["samples"].size(), 2);
}

TEST_F(Resume, AFullDiskLeavesTheRecordWhole) {
  ASSERT_EQ(bench(run + Words{"--rounds", "2", "--report", record}).status, 0);
  const std::string before = read(record);
  const Finished full =
      shell("trap '' XFSZ; ulimit -S -f 2; " + bench_program() + " report " + record +
            " --report " + scratch.copy(record, "copy.json") + " >/dev/null");
  EXPECT_EQ(full.status, 2);
  EXPECT_EQ(read(scratch.path("copy.json")), before);
}

TEST_F(Resume, RefusesWhatWouldMixUnlikeRoundsAndChangesNothing) {
  ASSERT_EQ(bench(run + Words{"--rounds", "2", "--report", record}).status, 0);
  const std::string before = read(record);
  const std::vector<std::pair<Words, const char*>> slips{
      {{"--seed", "1"}, "it has the seed"},
      {{"--rounds", "3"}, "had 2 fixed rounds"},
      {{"--budget", "3"}, "choose one"},
      {{"--redact"}, "would lose its seed"},
      {{"--check"}, "--check would discard its times"},
      {{"--time-limit", "3"}, "and memory limits were"},
      {{"--c-flags=-O1"}, "other compiler flags"},
      {{"--report", "html=" + record}, "would overwrite"}};
  for (const auto& [words, message] : slips) {
    const Finished refused = bench(Words{"--resume", record} + words);
    EXPECT_EQ(refused.status, 2) << message;
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
  EXPECT_EQ(read(record), before);
}

TEST_F(Resume, ARedactedRecordStaysSoAndOtherBoardsAreKept) {
  ASSERT_EQ(bench(run + Words{"--rounds", "1", "--redact", "--report", record}).status, 0);
  EXPECT_THAT(bench({"--resume", record}).err, HasSubstr("does not say how it was run"));
  EXPECT_EQ(
      bench({"--challenge", "wonders", "--check", "--resume", record, "wonders-recursion"}).status,
      0);
  EXPECT_EQ(stored().record["boards"].size(), 2);
  EXPECT_EQ(stored().record["seed"], nullptr);
  EXPECT_THAT(read(record), Not(HasSubstr("int x")));
}

TEST(SlowSetUps, AreWaitedForSideBySide) {
  const Scratch scratch;
  Words words{bench_program(), "--challenge", "cube",      "--check", "--setup-limit", "3",
              "--report",      "json=-",      "cube-chain"};
  for (const char* name : {"a.so", "b.so", "c.so"})
    words.push_back(scratch.copy(test_entry("hangs-in-setup"), name));
  Process process(words);
  // The judge has that folder on its command line too.
  EXPECT_TRUE(eventually([&] { return processes_with(scratch.path()) == 4; }));
  const Judged run{{}, checked_record(process.wait().out)};
  for (const char* name : {"a", "b", "c"}) EXPECT_EQ(run.entry(name)["verdict"], "timeout");
  EXPECT_EQ(run.entry("cube-chain")["verdict"], "pass");
}

// Each entry's score is where in its page one thing lies.
TEST(Layouts, VaryFromRoundToRound) {
  const Scratch scratch;
  scratch.write("task/challenge.toml",
                "functions = 'place'\n[[figure]]\nkey = 'place'\nlabel = 'Place'\n[score]\nbetter "
                "= 'lower'\n");
  scratch.write("task/task.h", "long place(const char* input);");
  scratch.write("task/driver.c",
                "#include <puzzlebench/driver.h>\n#include \"task.h\"\nPB_DRIVER(place, call) { "
                "return entry(PbInput(call, 0)); }");
  scratch.write("task/referee.c", R"(#include <puzzlebench/referee.h>
void RefereeGenerate(PbCase* c, PbRandom* random) { *(char*)PbAddInput(c, "input", PB_UINT8, 1) = 1; }
void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  PbSetFigure(report, "place", 1 + PbGetResult(answer) % 4096);
}
double RefereeScore(const PbReport* figures, double nanoseconds) { return PbGetFigure(figures, "place"); })");
  const std::map<std::string, std::string> places{
      {"code", "place"},        {"data", "table"},   {"constants", "\"text\""},
      {"heap", "malloc(5000)"}, {"stack", "&input"}, {"cases", "input"}};
  Words arguments{"--rounds", "8"};
  for (const auto& [name, place] : places) {
    arguments.push_back(
        scratch.write(name + ".c",
                      "#include <stdlib.h>\nstatic char table[99] = {1};\nlong place(const char* "
                      "input) { static long first; return first ? first : (first = (long)" +
                          place + "); }"));
  }
  const Judged run = judge(scratch.path("task"), arguments);
  for (const auto& [name, place] : places) {
    std::set<double> seen;
    for (const Json& sample : run.entry(name)["samples"])
      seen.insert(sample["score"].get<double>());
    EXPECT_GE(seen.size(), 3) << name << run.out;
  }
}

}  // namespace
}  // namespace pb::test
