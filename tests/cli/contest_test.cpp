#include "harness/bench.hpp"
#include "record/json.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

const std::string examples = PB_SOURCE_DIR "/examples/contest/";

class Contests : public testing::Test {
 protected:
  Contests() {
    setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1);
    scratch.copy(builtin("wonders-recursion"), "entries/ann.so");
    scratch.copy(builtin("wonders-closed-form"), "entries/bo.so");
  }

  std::string write_contest(const std::string& rest = "") const {
    return scratch.write("contest.toml",
                         "challenges = ['wonders']\nsubmissions = 'entries'\n" + rest);
  }

  [[nodiscard]] Judged run(const Words& words, const std::string& name = "out.json") const {
    Judged judged{bench(words + Words{"--report", scratch.path(name)})};
    if (judged.status < 2) judged.record = checked_record(read(scratch.path(name)));
    return judged;
  }

  [[nodiscard]] Judged contest(const std::string& rest, const Words& options = {}) const {
    return run(Words{"--contest", write_contest("rounds = 12\n" + rest), "--no-builtins"} +
               options);
  }

  // Returns its path.
  std::string shard(const std::string& which, const Words& options = {"--seed", "5"}) {
    const std::string name = std::to_string(++shards) + ".json";
    const Judged part =
        run(Words{"--contest", write_contest("rounds = 13\n"), "--no-builtins", "--shard", which} +
                options,
            name);
    EXPECT_LT(part.status, 2) << part.err;
    return scratch.path(name);
  }

  [[nodiscard]] std::string refusal(const Words& words) const {
    const Judged refused = run(words, "refused.json");
    EXPECT_EQ(refused.status, 2);
    EXPECT_FALSE(fs::exists(scratch.path("refused.json")));
    return refused.err;
  }

  Scratch scratch;
  int shards = 0;
};

TEST_F(Contests, TheExampleRunsAsItIs) {
  const Judged judged = run({"--contest", examples + "contest.toml", "--rounds", "12"});
  EXPECT_EQ(judged.status, 0) << judged.out << judged.err;
  // On a busy machine, so few rounds may not settle it.
  EXPECT_THAT(judged.out, testing::ContainsRegex("Winner: (ada|bo|cy)|no tie-break was used"));
  EXPECT_EQ(judged.entry("bo")["author"], "Lindqvist, Bo");
  EXPECT_EQ(judged.entry("cy")["contestant"]["late_s"], 0);
  EXPECT_EQ(judged.entry("di")["contestant"]["late_s"], 2 * 3600 + 11 * 60);
  EXPECT_EQ(judged.entry("spiral-walk")["contestant"], nullptr);
  EXPECT_EQ(bench({"report", scratch.path("out.json")}).out, judged.out);
}

TEST_F(Contests, AFileWithoutItsOptionGetsAHint) {
  EXPECT_THAT(refusal({"january.toml"}), HasSubstr("write --contest january.toml"));
}

TEST_F(Contests, ALateEntryIsTimedEitherWay) {
  const std::string rest =
      "deadline = 2027-01-10T23:59:00Z\n[entries.ann]\npostmark = 2027-01-10T23:59:00Z\n"
      "[entries.BO]\npostmark = 2027-01-12T00:59:00Z\n";
  const Judged excluded = contest(rest);
  EXPECT_EQ(excluded.status, 0);
  EXPECT_EQ(excluded.entry("bo")["rank"], nullptr);
  EXPECT_NE(excluded.entry("bo")["ns_per_case"], nullptr);
  EXPECT_EQ(excluded.record["contest"]["award"]["winner"], "ann");
  const Judged ranked = contest("late = 'rank'\n" + rest);
  EXPECT_NE(ranked.entry("bo")["rank"], nullptr);
  for (const Judged* each : {&excluded, &ranked})
    EXPECT_THAT(each->out, testing::ContainsRegex("1 d 1 h  pass \\((waits, )?late"));
}

TEST_F(Contests, WarnOfARowWithNoSubmission) {
  scratch.write("entries/roster.csv",
                "name,postmark\nann.so,2001-01-01 00:00Z\nbob,2001-01-01 00:00Z\n");
  const Judged judged = contest("roster = 'entries/roster.csv'\n");
  EXPECT_THAT(judged.names(), testing::UnorderedElementsAre("ann", "bo"));
  EXPECT_THAT(judged.err, HasSubstr("no submission called 'bob'"));
  EXPECT_THAT(judged.err, HasSubstr("Did you mean bo?"));
}

TEST_F(Contests, ADeadlineNeedsPostmarks) {
  const auto refused = [&](const std::string& rest) {
    return refusal({"--contest", write_contest(rest)});
  };
  const std::string deadline = "deadline = 2002-01-01T00:00:00Z\n";
  EXPECT_THAT(refused(deadline), HasSubstr("no postmark for: ann, bo."));
  EXPECT_THAT(refused(deadline + "late = 'rank'\n"), HasSubstr("no postmark for: ann, bo."));
  EXPECT_THAT(refused("[entries.bo]\n" + deadline), HasSubstr("no postmark for: bo."));
  EXPECT_THAT(refused(deadline + "[entries.bob]\npostmark = 2001-01-01T00:00:00Z\n"),
              HasSubstr("Did you mean bo?"));
}

TEST_F(Contests, NoFilesTimeDecidesAnything) {
  const Words parts{shard("1/2"), shard("2/2")};
  const auto merged_with = [&](const std::optional<std::string>& deadline, bool by_file) {
    Words words{"merge"};
    for (const std::string& part : parts) {
      Record record = read_record(part);
      for (EntryResult& entry : record.boards[0].entries) {
        EXPECT_EQ(entry.contestant->postmark, "");
        entry.samples = read_record(part).boards[0].entries[0].samples;
        entry.code_bytes = 1;
        entry.contestant->deadline = deadline;
        entry.contestant->postmark_is_file_time = by_file;
        if (by_file || entry.name == "ann")
          entry.contestant->postmark = entry.name == "ann" ? "2001-01-01T00:00:00Z" : "2002";
      }
      words.push_back(scratch.write(std::to_string(words.size()) + "-tied.json", to_json(record)));
    }
    return run(words);
  };
  for (const bool by_file : {false, true})
    EXPECT_EQ(merged_with({}, by_file).record["contest"]["award"]["decided_by"], "draw");
  EXPECT_THAT(merged_with("2003-01-01T00:00:00Z", true).err,
              HasSubstr("no postmark for: ann, bo."));
}

TEST_F(Contests, FlagsOverrideTheFileAndNothingIsPassedOver) {
  const Judged judged = contest("seed = 3\n[limits]\ntime = 3\nmemory = 64\n",
                                {"--check", "--time-limit", "4", builtin("spiral-walk"),
                                 scratch.copy(builtin("spiral-walk"), "cy.so")});
  EXPECT_EQ(judged.record["seed"], "3");
  EXPECT_EQ(judged.record["sandbox"]["time_limit_s"], 4);
  EXPECT_EQ(judged.record["sandbox"]["memory_limit_bytes"], 64 << 20);
  EXPECT_EQ(judged.entry("cy")["verdict"], "load-error");
  EXPECT_EQ(judged.status, 1);
  EXPECT_THAT(judged.out, HasSubstr("No winner\nThe entries were only checked, not timed."));
}

TEST_F(Contests, TheClockIsAllInUnlessTheFileAsksForTheOther) {
  const Words cube{"--challenge", "cube", "--check"};
  EXPECT_EQ(contest("", cube).board()["clock"], "all-in");
  EXPECT_EQ(contest("rules = 'mactech'\n", cube).board()["clock"], "all-in");
  EXPECT_EQ(contest("rules = 'mactech'\nclock = 'solve'\n", cube).board()["clock"], "solve");
}

TEST_F(Contests, ShardsSplitTheRoundsAndMergeRanksTheirUnion) {
  const Words parts{shard("3/3"), shard("1/3"), shard("2/3")};
  const Json first = Json::parse(read(parts[1]));
  EXPECT_EQ(first["boards"][0]["entries"].size(), 2);
  EXPECT_EQ(first["boards"][0]["rounds"], 5);
  EXPECT_EQ(first["contest"]["award"], nullptr);

  const Judged merged = run(Words{"merge"} + parts);
  EXPECT_EQ(merged.status, 0) << merged.err;
  EXPECT_EQ(merged.board()["rounds"], 13);
  EXPECT_EQ(merged.record["machines"].size(), 3);
  EXPECT_NE(merged.record["contest"]["award"]["winner"], nullptr);
  EXPECT_THAT(merged.err, Not(HasSubstr("told apart. Use --rounds")));
  const Json& samples = merged.entry("bo")["samples"];
  ASSERT_EQ(samples.size(), 13);
  for (std::size_t round = 0; round < 13; ++round) EXPECT_EQ(samples[round]["round"], round);
  EXPECT_EQ(bench({"merge", parts[1], parts[2], parts[0]}).out, merged.out);
  EXPECT_EQ(run(Words{"merge", "--redact"} + parts).record["contest"], merged.record["contest"]);
}

TEST_F(Contests, AFailureInOneShardFailsTheEntry) {
  const Words parts{shard("1/2"), shard("2/2")};
  Record second = read_record(parts[1]);
  EntryResult& entry = second.boards[0].entries[0];
  entry = {.name = entry.name,
           .sha256 = entry.sha256,
           .contestant = entry.contestant,
           .verdict = Verdict::crash};
  second.shard->has_failed_entry = true;
  second.machine.cpu = "another";
  const Judged merged = run({"merge", parts[0], scratch.write("2.json", to_json(second))});
  EXPECT_EQ(merged.status, 1);
  EXPECT_EQ(merged.entry(entry.name)["rank"], nullptr);
  EXPECT_EQ(merged.record["contest"]["award"]["decided_by"], "correctness");
  EXPECT_THAT(merged.err, HasSubstr("2 kinds of processor"));
}

TEST_F(Contests, MergeRefusesShardsThatAreMissingRepeatedOrForeign) {
  const std::string one = shard("1/2");
  const std::string two = shard("2/2");
  EXPECT_THAT(refusal({"merge", two}), HasSubstr("1 of the 2 shards is missing: 1"));
  EXPECT_THAT(refusal({"merge", one, two, shard("2/2")}), HasSubstr("shard 2/2 is repeated"));
  EXPECT_THAT(refusal({"merge", one, shard("2/3")}), HasSubstr("differ in the number of shards"));
  EXPECT_THAT(refusal({"merge", one, shard("2/2", {"--seed", "6"})}),
              HasSubstr("differ in the seed"));
  EXPECT_THAT(refusal({"merge", one, shard("2/2", {"--seed", "5", "--time-limit", "9"})}),
              HasSubstr("differ in the limits"));
  EXPECT_THAT(refusal({"merge", one, PB_SOURCE_DIR "/results/leaderboard.json"}),
              HasSubstr("is not a shard"));
  EXPECT_THAT(refusal({"merge", one,
                       scratch.write("cut.json", replaced(read(two), "\"complete\": true",
                                                          "\"complete\": false"))}),
              HasSubstr("was interrupted"));
  EXPECT_THAT(bench({"merge", one, two, "--report", two}).err, HasSubstr("would overwrite"));
  scratch.write("entries/ann.so", read(builtin("wonders-closed-form")));
  EXPECT_THAT(refusal({"merge", one, shard("2/2")}), HasSubstr("differ in the entry 'ann'"));
}

TEST_F(Contests, AShardThatCouldNotBeMergedIsRefusedAtOnce) {
  const Words start{"--challenge", "wonders", "--shard"};
  for (const char* which : {"0/2", "3/2", "2", "1/2/2", "a/b"})
    EXPECT_THAT(refusal(start + Words{which}), HasSubstr("takes I/N"));
  EXPECT_THAT(refusal(start + Words{"1/2"}), HasSubstr("needs --seed"));
  EXPECT_THAT(refusal(start + Words{"1/61"}), HasSubstr("raise --rounds"));
  EXPECT_THAT(refusal(start + Words{"1/2", "--seed", "1", "--redact"}),
              HasSubstr("to `bench merge`"));
  EXPECT_THAT(bench(start + Words{"1/2", "--seed", "1"}).err, HasSubstr("add --report FILE.json"));
}

// Never remake these files: they stand for every shard and contest record of format 1.
TEST_F(Contests, StoredShardsOpenWholeAndGiveTheirStoredResult) {
  const std::string stored = PB_SOURCE_DIR "/tests/record/format-1-";
  for (const char* name : {"shard-1.json", "shard-2.json", "merged.json"}) {
    const Json again = checked_record(to_json(read_record(stored + name))).flatten();
    const Json before = Json::parse(read(stored + name)).flatten();
    for (const auto& [pointer, value] : before.items())
      ASSERT_EQ(again.value(pointer, Json("lost")), value) << pointer;
  }
  const Json award =
      run({"merge", stored + "shard-1.json", stored + "shard-2.json"}).record["contest"]["award"];
  const Json then = Json::parse(read(stored + "merged.json"))["contest"]["award"];
  EXPECT_EQ(award["winner"], then["winner"]);
  EXPECT_EQ(award["decided_by"], then["decided_by"]);
}

TEST(Completion, OffersCommandsOptionsAndTheirValues) {
  const auto offers = [](const Words& words) { return bench(Words{"--complete"} + words).out; };
  EXPECT_EQ(offers({"me"}), "merge\n");
  EXPECT_EQ(offers({"--con"}), "--contest\n");
  EXPECT_EQ(offers({"solve", "--challenge", "s"}), "spiral\nsudoku\n");
  EXPECT_EQ(offers({"--challenge", "sudoku", "--suite", "hex"}), "hexadoku\nhexamurai\n");
  EXPECT_EQ(offers({"new", "--lang", ""}), "c\nc++\nrust\n");
  EXPECT_EQ(offers({"--reference", "spiral-w"}), "spiral-walk\n");
  EXPECT_EQ(offers({"--cases", ""}), "");
}

}  // namespace
}  // namespace pb::test
