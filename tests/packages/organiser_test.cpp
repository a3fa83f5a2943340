// A package of an organiser's own works wherever a built-in challenge does.

#include "harness/challenges.hpp"
#include "harness/packages.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

TEST(NewChallenge, ItsFolderMayHaveAnyName) {
  const Scratch scratch;
  const std::string folder = scratch.path("my task (c++)");
  ASSERT_EQ(bench({"challenge", "new", folder}).status, 0);
  EXPECT_EQ(judge(folder, {"--check"}).board()["challenge"], "my_task__c___");
}

TEST(NewChallenge, WorksAsItStandsInAtMostSixtyLines) {
  for (const std::string language : {"c", "c++"}) {
    const Scratch scratch;
    const std::string folder = scratch.path("task");
    ASSERT_EQ(bench({"challenge", "new", folder, "--lang", language}).status, 0);
    std::ptrdiff_t lines = 0;
    for (const auto& file : fs::directory_iterator(folder))
      lines += std::ranges::count(read(file.path()), '\n');
    EXPECT_THAT(lines, testing::AllOf(testing::Gt(30), testing::Le(60)));
    const Finished verified = bench({"challenge", "verify", folder});
    EXPECT_EQ(verified.status, 0) << verified.out << verified.err;

    ASSERT_EQ(bench({"new", "--challenge", folder, scratch.path("mine")}).status, 0);
    ASSERT_EQ(shell("make -C " + scratch.path("mine")).status, 0);
    const Judged run = judge(
        folder, {"--rounds", "2", scratch.path("mine"), "built=" + scratch.path("mine/entry.so")});
    EXPECT_THAT(run.names(), testing::UnorderedElementsAre("mine", "built", "reference"));
    for (const Json& entry : run.board()["entries"]) EXPECT_NE(entry["rank"], nullptr) << run.out;
    EXPECT_EQ(run.entry("reference")["builtin"], true);
    EXPECT_EQ(bench({"challenge", "new", folder}).status, 2);
  }
}

using OwnPackage = NewPackage;

TEST_F(OwnPackage, AWrongEntryLosesOnASmallCaseThatItsCommandShowsAgain) {
  const std::string wrong =
      entry_with("wrong.c", "if (width > 2) { maxima[0] = 7; ++values, ++maxima, --n; }");
  const Judged run = judge(folder, {"--rounds", "2", wrong});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.entry("wrong")["verdict"], "wrong-answer");
  EXPECT_EQ(run.entry("reference")["rank"], Json({1, 1}));
  const Json& failure = run.entry("wrong")["failure"];
  EXPECT_THAT(failure["happened"], HasSubstr("maxima[0] is 7"));
  EXPECT_LE(Json::parse(failure["case"].get<std::string>())["n"], 9);
  EXPECT_THAT(shell(failure["reproduce"]).out, HasSubstr("wrong: wrong-answer"));
}

TEST_F(OwnPackage, EachKindOfFailureIsStillTheEntrys) {
  const Judged run =
      judge(folder, {"--check", "--time-limit", "0.2", entry_with("crashes.c", "abort()"),
                     entry_with("hangs.c", "for (;;) {}"), entry_with("idles.c", "return"),
                     entry_with("overruns.c", "maxima[n - width + 1] = 0"),
                     entry_with("scribbles.c", "*(int32_t*)values = 0")});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.entry("crashes")["detail"], HasSubstr("SIGABRT"));
  EXPECT_EQ(run.entry("hangs")["verdict"], "timeout");
  EXPECT_THAT(run.entry("idles")["failure"]["happened"], HasSubstr("maxima[0] is not written"));
  EXPECT_THAT(run.entry("overruns")["detail"], HasSubstr("past the end"));
  EXPECT_THAT(run.entry("scribbles")["detail"], HasSubstr("wrote to its input"));
}

TEST_F(OwnPackage, CasesAreJsonThatCanBeSolvedTimedAndProfiled) {
  const std::string typed = R"({"n": 4, "width": 2, "values": [3, -1, 2, 5], "maxima": 3})";
  const Json expected = Json::parse(R"({"maxima": [3, 2, 5]})");
  for (const std::string& text :
       {typed, "\xef\xbb\xbfMy cases\r\n\r\n# one\r\n" + replaced(typed, ", \"", ",\r\n \""),
        "[" + typed + "]"})
    EXPECT_EQ(solved_one(folder, text)["outputs"], expected) << text;
  EXPECT_EQ(bench({"solve", "--challenge", folder, "--puzzle", typed}).out, "maxima = [3,2,5]\n");

  const std::string cases =
      scratch.write("cases.txt", bench({"generate", "--challenge", folder, "--count", "3"}).out);
  const Judged run = judge(folder, {"--cases", cases, "--rounds", "2"});
  EXPECT_EQ(run.entry("reference")["checks"]["cases"], Json({3, 3}));
  EXPECT_EQ(run.entry("reference")["family_ns"].size(), 3);

  const Finished profiled =
      bench({"profile", "--challenge", folder, "--count", "10", "--json", "reference"});
  const Json measured = Json::parse(profiled.out)["benchmarks"].at(0);
  EXPECT_EQ(measured["name"].get<std::string>().substr(0, 20), "task/mixed/reference");
  EXPECT_EQ(measured["cases"], 10);
  EXPECT_GT(measured["ns wide"], 0);
}

TEST_F(OwnPackage, ABadCaseIsRefusedWithItsLine) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"\n{\"n\": 1", "input:2: this is not JSON"},
           {R"({"n": 1, "widht": 1})", "input:1: a case has no key 'widht'. Did you mean width?"},
           {R"({"n": 1, "width": 1, "maxima": 1})", "'values' is missing"},
           {R"({"n": 1, "width": 1, "values": [3000000000], "maxima": 1})",
            "'values' cannot hold 3000000000"},
           {R"({"n": 1.5, "width": 1, "values": [3], "maxima": 1})", "'n' cannot hold 1.5"},
           {R"({"n": 1, "width": 1, "values": [3], "maxima": [3]})", "give its length"},
           {R"({"n": 1, "width": 1, "values": [3], "maxima": 4000000000})", "longer than"},
           {std::string(100'000, '[') + std::string(100'000, ']'), "a case is a JSON object"}}) {
    const Finished run = bench({"solve", "--challenge", folder, "-"}, text);
    EXPECT_EQ(run.status, 2) << message;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(OwnPackage, AContestNamesItByItsPathAndItsShardsMerge) {
  append("challenge.toml",
         "[[suite]]\nname = 'tiny'\nfamilies = [{name = 'few', n = 50, width = 5}]\n");
  static_cast<void>(entry_with("entries/ann.c", ""));
  static_cast<void>(entry_with("entries/bo.c", "if (n == 50) return"));
  const std::string contest = scratch.write(
      "contest.toml",
      "challenges = ['task', 'task/tiny']\nsubmissions = 'entries'\nseed = 5\nrounds = 2\n");
  const auto shard = [&](const std::string& part, const std::string& name) {
    EXPECT_EQ(bench({"--contest", contest, "--shard", part, "--report", scratch.path(name)}).status,
              1);
    return scratch.path(name);
  };
  const std::string first = shard("1/2", "1.json");
  const Json merged =
      checked_record(bench({"merge", first, shard("2/2", "2.json"), "--report", "json=-"}).out);
  EXPECT_EQ(merged["boards"][1]["suite"], "tiny");
  EXPECT_EQ(merged["contest"]["award"]["winner"], "ann");

  edit("referee.c", "-1000000,", "-999999,");
  const Finished unlike = bench({"merge", first, shard("2/2", "3.json")});
  EXPECT_EQ(unlike.status, 2);
  EXPECT_THAT(unlike.err, HasSubstr("differ in the package or the cases of 'task'"));
}

TEST_F(OwnPackage, ItsHashChangesWithWhateverBearsOnItsCasesAndWithNothingElse) {
  const auto id = [&] { return judge(folder, {"--check"}).board()["workload"].get<std::string>(); };
  std::set<std::string> seen{id()};
  EXPECT_THAT(*seen.begin(), testing::MatchesRegex("task/mixed/1@[0-9a-f]{16}"));
  append("challenge.toml", "# A remark.\n");
  for (const char* name : {"statement.md", "board.html", "entries/pass/a.c", "starter/entry.c"})
    write(name, "x");
  EXPECT_TRUE(seen.contains(id()));

  const std::string baseline =
      scratch.write("old.json", judge(folder, {"--rounds", "1"}).record.dump());
  for (const char* name :
       {"data/words.txt", "secret/words.txt", "reference.c", "driver.c", "task.h"}) {
    append(name, "\n");
    EXPECT_TRUE(seen.insert(id()).second) << name;
  }
  edit("challenge.toml", "width = 8", "width = 9");
  EXPECT_TRUE(seen.insert(id()).second);
  const Judged run = judge(folder, {"--rounds", "1", "--baseline", baseline});
  EXPECT_EQ(run.entry("reference")["change"], nullptr);
  EXPECT_THAT(run.board()["warnings"].dump(), HasSubstr("not-compared"));
}

TEST_F(OwnPackage, TheActionsScriptTakesItsFolder) {
  const Finished run = shell("PB_BENCH=" + bench_program() + " PB_CHALLENGE=" + folder +
                             " PB_ENTRIES=" + entry_with("a.c", "") +
                             " PB_OPTIONS='--rounds 2' PB_OUTPUT=" + scratch.path("out") +
                             " " PB_SOURCE_DIR "/scripts/leaderboard");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read(scratch.path("out/summary.md")), HasSubstr("task / mixed"));
}

TEST_F(OwnPackage, AFolderIsNeverMistakenForTheBuiltInOfItsName) {
  fs::rename(folder, scratch.path("spiral"));
  const std::string here = "cd " + scratch.path() + " && " + bench_program() + " list --challenge ";
  EXPECT_THAT(shell(here + "spiral").err, HasSubstr("write ./spiral for the folder"));
  EXPECT_THAT(shell(here + "./spiral").out, HasSubstr("WindowMaxima"));
}

TEST(BuiltInPackages, AreOnTheSameAbiAndInNoProgram) {
  const Scratch scratch;
  fs::copy(PB_BUILD_DIR "/challenges/spiral", scratch.path("copy"), fs::copy_options::recursive);
  const Judged run = judge(scratch.path("copy"), {"--check"});
  EXPECT_THAT(run.board()["workload"], testing::StartsWith("spiral/mixed/2@"));
  EXPECT_EQ(run.entry("spiral-rows")["checks"],
            judge(PB_SOURCE_DIR "/challenges/spiral", {"--check"}).entry("spiral-rows")["checks"]);
  for (const char* program : {"/bin/bench", "/libexec/bench-runner", "/libexec/bench-referee"}) {
    const std::string bytes = read(PB_BUILD_DIR + std::string(program));
    ASSERT_GT(bytes.size(), 10'000);
    for (const Package* package : builtin_packages())
      EXPECT_EQ(bytes.find(package->manifest().functions.front()), std::string::npos) << program;
  }
}

}  // namespace
}  // namespace pb::test
