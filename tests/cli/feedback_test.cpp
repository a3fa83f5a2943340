#include "report/feedback.hpp"

#include <algorithm>

#include "harness/bench.hpp"
#include "harness/records.hpp"
#include "record/json.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

using testing::AllOf;
using testing::StartsWith;

class Feedback : public testing::Test {
 protected:
  Finished write_for(const Words& names, const std::string& started = "today") const {
    std::vector<EntryResult> entries;
    for (const std::string& name : names) entries.push_back(timed_entry(name, 100));
    const std::string record = scratch.write("r.json", to_json(record_of(entries, started)));
    Finished run = bench({"report", record, "--feedback", scratch.path("out")});
    EXPECT_EQ(run.status, 0) << run.err;
    return run;
  }

  [[nodiscard]] std::string text(const std::string& name) const {
    return read(scratch.path("out/" + name));
  }

  [[nodiscard]] Words files() const {
    Words names;
    for (const auto& each : fs::directory_iterator(scratch.path("out")))
      names.push_back(each.path().filename());
    std::ranges::sort(names);
    return names;
  }

  Scratch scratch;
};

TEST_F(Feedback, EachEntryHasItsOwnFile) {
  const std::map<std::string, std::string> expected{
      {"Ann", "Ann.txt"},     {"ann", "ann~3.txt"},     {"ann-2", "ann-2.txt"},
      {"ann~2", "ann~2.txt"}, {"a/b", "a_b~2.txt"},     {"a_b", "a_b.txt"},
      {"Émile", "Émile.txt"}, {"émile", "émile~2.txt"}, {"..", "_...txt"}};
  Words names;
  for (const auto& [name, file] : expected) names.push_back(name);
  write_for(names);
  EXPECT_EQ(files().size(), expected.size());
  for (const auto& [name, file] : expected)
    EXPECT_THAT(text(file), StartsWith("Feedback for " + name + ","));
}

TEST_F(Feedback, ALaterRunReplacesOrRemovesOnlyWhatItWrote) {
  write_for({"ann", "bo", "cy", "di", "ed"}, "Monday");
  scratch.write("out/ann.txt", text("ann.txt") + "Well done.\n");
  scratch.write("out/di.txt", replaced(text("di.txt"), "pass", "fail"));
  scratch.write("out/cy-week-1.txt", text("cy.txt"));
  scratch.write("out/flo.txt", "My own notes");
  std::map<std::string, std::string> kept;
  for (const char* name : {"ann.txt", "di.txt", "cy-week-1.txt", "flo.txt"})
    kept[name] = text(name);

  for (const std::string day : {"Tuesday", "Wednesday"}) {
    const Finished run = write_for({"ann", "ann.new", "bo", "flo"}, day);
    EXPECT_THAT(files(), ElementsAre("ann.new.txt", "ann.new2.txt", "ann.txt", "bo.txt",
                                     "cy-week-1.txt", "di.txt", "flo.new.txt", "flo.txt"));
    for (const auto& [name, content] : kept) EXPECT_EQ(text(name), content);
    EXPECT_THAT(text("ann.new2.txt"), StartsWith("Feedback for ann, judged " + day));
    EXPECT_THAT(text("bo.txt"), StartsWith("Feedback for bo, judged " + day));
    EXPECT_THAT(run.err, AllOf(HasSubstr("ann.new2.txt, flo.new.txt"), HasSubstr("di.txt")));
  }
}

TEST_F(Feedback, GivesAwayNeitherTheSeedNorAFolder) {
  setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1);
  const std::string folder = "Kim's private class/";
  const Words faulty{"crashes", "exits", "fails-every-500th", "fails-setup", "sleeps-for-ever"};
  for (const std::string& name : faulty) scratch.copy(test_entry(name), folder + name + ".so");
  scratch.write(folder + "typo.c", "int f(void) { return x; }\n");
  scratch.write(folder + "junk.so", "junk");
  fs::resize_file(scratch.write(folder + "huge/main.c", ""), 65 << 20);
  const Judged run = judge_cube({"--seed", "987654321987", "--check", "--time-limit", "0.5",
                                 "--c-flags", "-I" + scratch.path("private"), "--submissions",
                                 scratch.path(folder), "--feedback", scratch.path("out")});
  EXPECT_THAT(run.out, AllOf(HasSubstr("--seed 987654321987"), HasSubstr(folder)));
  ASSERT_EQ(files().size(), faulty.size() + 3);
  for (const std::string& name : files()) {
    for (const std::string& secret :
         Words{"987654321987", "private", scratch.path(), PB_BUILD_DIR}) {
      EXPECT_THAT(text(name), AllOf(HasSubstr("reproduce"), Not(HasSubstr(secret))));
    }
  }
  EXPECT_THAT(text("typo.txt"),
              AllOf(HasSubstr("return x;"),
                    HasSubstr(" bench --challenge cube --time-limit 0.5 --check typo.c\n")));
}

std::string feedback_on(const std::string& happened, const std::string& command) {
  EntryResult entry = failed_entry("ann", "");
  entry.path = "my class/ann's.c";
  entry.failure = {.happened = happened, .reproduce = command};
  return feedback_files(record_of({entry})).at("ann.txt");
}

TEST(FeedbackText, LosesFoldersAndKeepsOtherSlashes) {
  EXPECT_THAT(feedback_on("cannot read /home/kim/my class/ann.c: Permission denied", ""),
              HasSubstr("cannot read …/ann.c: Permission denied\n"));
  EXPECT_THAT(feedback_on("(/a/b/c.so: needs /d/e.so) and /f/g", ""),
              HasSubstr("(…/c.so: needs …/e.so) and …/g\n"));
  for (const std::string plain :
       {"x = a / b + c /d - e/f; /* g/h */ // i/j", "1 2 / 3 4 / 5", "sys/types.h", "/*a*/ /"}) {
    EXPECT_THAT(feedback_on(plain, ""), HasSubstr(plain + "\n"));
  }
}

TEST(FeedbackText, HasACommandForTheAuthorsOwnMachine) {
  EXPECT_THAT(
      feedback_on("",
                  "'/my tools/bench' --challenge sudoku --seed 41 --cases exam.txt --limit 2 "
                  "--layout own.txt --rules mactech --c-flags='-O3 -Ihidden/x' --rounds 9 "
                  "--no-builtins \"my class/ann's.c\""),
      HasSubstr(" bench --challenge sudoku --rules mactech --rounds 9 --no-builtins "
                "\"ann's.c\"\n"));
  EXPECT_THAT(feedback_on("",
                          "bin/bench solve --challenge sudoku --entry \"my class/ann's.c\" "
                          "--c-flags=-O3 --limit 2 --puzzle '1 . / . '\\'' --seed'"),
              HasSubstr(" bench solve --challenge sudoku --entry \"ann's.c\" --c-flags=-O3 "
                        "--limit 2 --puzzle '1 . / . '\\'' --seed'\n"));
}

}  // namespace
}  // namespace pb::test
