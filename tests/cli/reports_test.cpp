// --report, --redact, --baseline and `bench report`, through the real program.

#include <sys/stat.h>

#include <csignal>

#include "harness/bench.hpp"
#include "harness/records.hpp"
#include "record/json.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

class ReportsTest : public testing::Test {
 protected:
  Words every_format(const std::string& folder) const {
    Words words;
    for (const auto& [name, format] : formats)
      words = words + Words{"--report", format + scratch.path(fs::path(folder) / name)};
    return words;
  }

  const std::map<std::string, std::string> formats{{"r.json", ""},  {"r.md", ""},  {"r.html", ""},
                                                   {"r.csv", ""},   {"r.xml", ""}, {"g", "gbench="},
                                                   {"a", "action="}};
  const Words quick{"--challenge", "cube", "--no-builtins", "--rounds", "2", "cube-chain"};
  Scratch scratch;
};

TEST_F(ReportsTest, EveryFormatCanBeRenderedAgainFromTheRecordAlone) {
  const Finished run =
      bench(quick + Words{test_entry("crashes"), test_entry("dithers")} + every_format("run"));
  const Finished again = bench(Words{"report", scratch.path("run/r.json")} + every_format("again"));
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(again.status, 0);
  EXPECT_EQ(again.out, run.out);
  checked_record(read(scratch.path("run/r.json")));
  for (const auto& [name, format] : formats) {
    EXPECT_THAT(read(scratch.path("run/" + name)), HasSubstr("cube-chain")) << name;
    EXPECT_TRUE(read(scratch.path("run/" + name)) == read(scratch.path("again/" + name))) << name;
  }
}

TEST_F(ReportsTest, RedactKeepsTheSeedAndTheCasesOutOfEverything) {
  const Words run = quick + Words{"--seed", "987654321987", test_entry("fails-every-500th"),
                                  test_entry("crashes"), test_entry("fails-setup")};
  bench(run + Words{"--report", scratch.path("open.json")});
  const Json open = Json::parse(read(scratch.path("open.json")));
  Words secrets{"987654321987", "about to crash"};
  for (const Json& entry : open["boards"][0]["entries"]) {
    if (entry["showcase"].is_object()) secrets.push_back(entry["showcase"]["frames"][0][1]);
    if (entry["failure"].is_null() || entry["failure"]["case"].is_null()) continue;
    secrets.push_back(entry["failure"]["case"]);
    secrets.push_back(entry["failure"]["picture"]["frames"][0][1]);
  }
  ASSERT_EQ(secrets.size(), 7);

  const Finished live = bench(run + Words{"--redact"} + every_format("live"));
  const Finished later =
      bench(Words{"report", "--redact", scratch.path("open.json")} + every_format("later"));
  std::string all = live.out + live.err + later.out + later.err;
  for (const auto& [name, format] : formats)
    all += read(scratch.path("live/" + name)) + read(scratch.path("later/" + name));
  for (const std::string& secret : secrets)
    EXPECT_EQ(all.find(secret), std::string::npos) << secret;
  EXPECT_THAT(live.out, HasSubstr("returned -1 on a solvable cube"));
  EXPECT_EQ(checked_record(read(scratch.path("live/r.json")))["seed"], nullptr);
}

TEST_F(ReportsTest, RedactQuotesNoSourceButFeedbackStillDoes) {
  setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1);
  scratch.write("class/ann.c", "int f(void) { return SECRET_trick; }\n");
  scratch.write("class/bo.c", "int f(int n) { return __builtin_SECRET(n); }\n");
  const Words run{"--challenge",
                  "cube",
                  "--suite",
                  "random",
                  "--suite",
                  "short",
                  "--check",
                  "--rules",
                  "mactech",
                  "--submissions",
                  scratch.path("class")};
  const Finished open = bench(run + Words{"--report", scratch.path("open.json")});
  EXPECT_THAT(open.out, testing::AllOf(HasSubstr("SECRET_trick"), HasSubstr("__builtin_SECRET")));

  const Finished live =
      bench(run + Words{"--redact", "--feedback", scratch.path("out")} + every_format("live"));
  const Finished later =
      bench(Words{"report", "--redact", scratch.path("open.json")} + every_format("later"));
  for (const Finished* each : {&live, &later}) {
    EXPECT_THAT(each->out, testing::AllOf(HasSubstr("compile-error"), HasSubstr("rule-violation")));
    EXPECT_THAT(each->out + each->err, Not(HasSubstr("SECRET")));
  }
  for (const auto& [name, format] : formats) {
    for (const char* folder : {"live/", "later/"})
      EXPECT_THAT(read(scratch.path(folder + name)), Not(HasSubstr("SECRET"))) << folder << name;
  }
  EXPECT_THAT(read(scratch.path("out/ann.txt")), HasSubstr("SECRET_trick"));
}

TEST_F(ReportsTest, ABadPathOrBaselineIsRefusedBeforeTheRun) {
  const std::string file = scratch.write("file", "");
  const std::string record = scratch.write("old.json", to_json(record_of({})));
  const std::vector<std::pair<Words, const char*>> mistakes{
      {{"--report", file + "/r.json"}, "Not a directory"},
      {{"--report", "json=" + scratch.path()}, "Is a directory"},
      {{"--report", "/proc/r.json"}, "cannot write /proc/r.json"},
      {{"--report", "md=" + file, "--report", "csv=" + file}, "could go to the same place"},
      {{"--report", "htlm=" + file}, "Did you mean html?"},
      {{"--baseline", file}, "is empty"},
      {{"--baseline", record, "--report", "html=" + record}, "which is an input"},
      {{"--fail-on-regression", "10"}, "needs something to compare with"},
      {{"--baseline", record, "--fail-on-regression", "10%", "--no-builtins"},
       "include at least one built-in"},
  };
  for (const auto& [words, message] : mistakes) {
    // If the run began, this entry would hold it up for longer than a test may take.
    const Finished run =
        bench(Words{"--challenge", "cube", "--time-limit", "1000", test_entry("sleeps-for-ever")} +
              words);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(ReportsTest, ARunOutlivesItsStandardOutput) {
  // The reader is gone before the first board is printed.
  const std::string closed_pipe = "exec > >(true); wait $!; ";
  for (const auto& [start, status] : {std::pair{closed_pipe, 0}, {"exec >/dev/full; ", 2}}) {
    const Scratch folder;
    const std::string program = "cd " + folder.path() + "; " + start + bench_program();
    folder.copy(builtin("cube-layers"), "ann.so");
    const Finished run = shell(program +
                               " --challenge cube --suite random --suite short --check ann.so"
                               " --report r.json --feedback out");
    EXPECT_EQ(run.status, status) << run.err;
    const Json record = checked_record(read(folder.path("r.json")));
    EXPECT_EQ(record["complete"], true);
    EXPECT_EQ(record["boards"].size(), 2);
    EXPECT_THAT(read(folder.path("out/ann.txt")), HasSubstr("cube / short: pass"));

    EXPECT_EQ(shell(program + " report r.json --report md=- --report r.csv").status, status);
    EXPECT_THAT(read(folder.path("r.csv")), HasSubstr("cube,short,ann"));
    EXPECT_EQ(shell(program + " solve --challenge magic --puzzle 3 --svg m.svg").status, status);
    EXPECT_THAT(read(folder.path("m.svg")), HasSubstr("</svg>"));
  }
  EXPECT_EQ(shell(closed_pipe + bench_program() + " generate --challenge magic; exit $?").status,
            128 + SIGPIPE);
}

TEST_F(ReportsTest, GoogleBenchmarksVariablesChangeNothing) {
  for (const char* level : {"V=2", "V=yes"}) {
    const std::string record = scratch.path(std::string("r.json") + level);
    const Finished run =
        Process(Words{"env", level, "BENCHMARK_FORMAT=md", "BENCHMARK_TIME_UNIT=days",
                      "BENCHMARK_REPETITIONS=many", "BENCHMARK_LIST_TESTS=1", "BENCHMARK_DRY_RUN=1",
                      "BENCHMARK_OUT=" + scratch.path("theirs"), bench_program(), "--report",
                      "json=" + record} +
                quick)
            .wait();
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, testing::StartsWith("cube / random"));
    for (const std::string_view line : words_of(run.err, "\n"))
      EXPECT_TRUE(line.starts_with("bench: warning: ")) << line;
    EXPECT_EQ(checked_record(read(record))["boards"][0]["entries"][0]["samples"].size(), 2);
    EXPECT_FALSE(fs::exists(scratch.path("theirs")));
  }
}

TEST_F(ReportsTest, AFileIsReplacedWholeOrNotAtAll) {
  const std::string record = scratch.write("r.json", to_json(crowded_record(20)));
  const std::string page = scratch.write("out/page.html", "old");
  chmod(page.c_str(), 0640);
  fs::create_symlink(page, scratch.path("link.html"));
  const std::string command =
      bench_program() + " report " + record + " --report " + scratch.path("link.html");

  const Finished cut_short = shell("trap '' XFSZ; ulimit -f 20; " + command + " >/dev/null");
  EXPECT_EQ(cut_short.status, 2);
  EXPECT_THAT(cut_short.err, HasSubstr("File too large"));
  EXPECT_EQ(read(page), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path("out")), {}), 1);

  EXPECT_EQ(shell(command).status, 0);
  EXPECT_THAT(read(page), testing::EndsWith("</html>\n"));
  EXPECT_EQ(fs::status(page).permissions(), fs::perms(0640));
}

TEST_F(ReportsTest, AnInterruptedRunKeepsItsFinishedBoards) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const std::string record = scratch.path(std::to_string(signal) + ".json");
    const std::string page = scratch.path(std::to_string(signal) + ".md");
    Process run({bench_program(), "--challenge", "cube", "--suite", "random", "--suite", "short",
                 "--no-builtins", "cube-layers", "--rounds", "30", "--report", record, "--report",
                 page});
    ASSERT_TRUE(eventually([&] { return fs::exists(page); }));
    kill(run.pid(), signal);
    EXPECT_EQ(run.wait().status, -signal);
    const Json kept = checked_record(read(record));
    EXPECT_EQ(kept["complete"], false);
    EXPECT_EQ(kept["boards"][0]["entries"][0]["samples"].size(), 30);
    EXPECT_THAT(read(page), Not(HasSubstr("short")));
  }
}

TEST_F(ReportsTest, TheGateSetsTheExitStatus) {
  const auto stored = [&](const char* name, double machine, double amy) {
    return scratch.write(name, to_json(record_of({timed_entry("plain", 900 * machine, true),
                                                  timed_entry("amy", amy * machine)})));
  };
  const Words gate{"--baseline", stored("before.json", 1, 100), "--fail-on-regression", "10"};
  EXPECT_EQ(bench(Words{"report", stored("same.json", 2, 100)} + gate).status, 0);
  const Finished slower =
      bench(Words{"report", stored("slower.json", 2, 120), "--report", "json=-"} + gate);
  EXPECT_EQ(slower.status, 1);
  EXPECT_THAT(slower.err, HasSubstr("Regression: amy takes 20% longer"));
  EXPECT_EQ(checked_record(slower.out)["boards"][0]["entries"][0]["change"]["regression"], true);
}

TEST_F(ReportsTest, ARecordSavedByWindowsOpens) {
  std::string utf16 = "\xff\xfe";
  for (const char c : to_json(record_of({timed_entry("amy", 5)}))) utf16 += {c, '\0'};
  EXPECT_THAT(bench({"report", scratch.write("r.json", utf16)}).out, HasSubstr("amy"));
}

}  // namespace
}  // namespace pb::test
