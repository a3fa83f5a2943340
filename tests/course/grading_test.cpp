#include "harness/course.hpp"

namespace pb::test {
namespace {

class Grading : public CourseTest {
 protected:
  static std::string row_of(const std::string& name, const std::string& csv) {
    const std::size_t start = csv.find("\n" + name + ",") + 1;
    EXPECT_NE(start, 0U) << name << " is not in " << csv;
    return csv.substr(start, csv.find('\r', start) - start);
  }

  [[nodiscard]] Json result_of(const std::string& name) const {
    return Judged{{}, record()}.entry(name);
  }
};

TEST_F(Grading, EveryoneOnTheRosterHasARowAndNoBuiltInDoes) {
  write_all("class", {{"ann.c", science()},
                      {"bo.c", science("if (g < 0 || t < 0 || c < 0 || jokers < 0) return 0")},
                      {"cy.c", "int broken = ;"},
                      {"stranger.c", science()}});
  scratch.write("roster.csv", "name,id\nann,1\nbo,2\ncy,3\n=Dee,4\n");
  const Finished run = bench({"--contest", write_contest("roster = 'roster.csv'"), "--rounds", "2",
                              "--report", "grades=-"});
  EXPECT_EQ(run.out,
            "\ufeffname,id,points,out_of,status,days_late,late_penalty,random,edge,illegal,sent,"
            "entry,remark\r\n"
            "ann,1,100,100,pass,0,0,60,30,10,,ann,\r\n"
            "bo,2,90,100,missed-illegal,0,0,60,30,0,,bo,\r\n"
            "cy,3,0,100,compile-error,0,0,0,0,0,,cy,\r\n"
            "'=Dee,4,0,100,missing,0,0,0,0,0,,,\r\n"
            "stranger,,100,100,pass,0,0,60,30,10,,stranger,not on the roster\r\n")
      << run.err;
}

TEST_F(Grading, ACrashOrAHangCostsWhatAWrongAnswerDoesOnEveryRun) {
  const std::string when = "if (g > 1000 && jokers < 9 && g % 4 == 0) ";
  write_all("class", {{"wrong.c", science(when + "return 1")},
                      {"crash.c", science(when + "return *(volatile int*)0")},
                      {"hang.c", science(when + "for (volatile int i = 0;;) i = !i")}});
  write_contest("[limits]\ntime = 0.5");
  const std::string first = grade().out;
  const Json cases = result_of("wrong")["graded_cases"];
  EXPECT_GT(cases["random"][0], 0);
  EXPECT_LT(cases["random"][0], cases["random"][1]);
  EXPECT_EQ(result_of("crash")["graded_cases"], cases);
  EXPECT_EQ(result_of("hang")["graded_cases"], cases);
  EXPECT_EQ(grade().out, first);
}

TEST_F(Grading, ACopyOfTheReferenceReachesItsSpeedAndAFarSlowerEntryDoesNot) {
  scratch.write("plain.c", science());
  write_all("class", {{"copy.c", science()},
                      {"slow.c", science("for (volatile int i = 0; i < 20000; ++i) continue")},
                      {"wrong.c", wrong_science()}});
  write_contest("reference = 'plain.c'",
                "speed = [{speedup = 0.5, points = 5}, {speedup = 50, points = 20}]");
  const Finished run = grade({"--budget", "1"});
  EXPECT_THAT(row_of("copy", run.out), HasSubstr(",105,120,pass,")) << run.err;
  EXPECT_THAT(row_of("slow", run.out), HasSubstr(",100,120,pass,"));
  EXPECT_THAT(row_of("wrong", run.out), HasSubstr(",120,wrong-answer,"));
  EXPECT_THAT(run.out, Not(HasSubstr("plain")));
  EXPECT_THAT(grade().err, HasSubstr("--check does not time entries"));
}

TEST_F(Grading, EachDayThatHasBegunCostsThePenalty) {
  write_all("class",
            {{"ann.c", science()}, {"bo.c", science()}, {"cy.c", science()}, {"dee.c", science()}});
  scratch.write("roster.csv",
                "name,postmark,deadline\nann,2027-07-01 17:00,\nbo,2027-07-01 16:01 UTC,\n"
                "cy,2027-07-03 09:00,\ndee,2027-07-03 09:00,2027-07-04 09:00\n");
  write_contest(
      "roster = 'roster.csv'\ntime_zone = 'Europe/London'\ndeadline = 2027-07-01T17:00:00",
      "late_penalty = 10");
  const Finished run = grade();
  EXPECT_THAT(row_of("ann", run.out), HasSubstr(",100,100,pass,0,0,")) << run.err;
  EXPECT_THAT(row_of("bo", run.out), HasSubstr(",90,100,pass,1,10,"));
  EXPECT_THAT(row_of("cy", run.out), HasSubstr(",80,100,pass,2,20,"));
  EXPECT_THAT(row_of("dee", run.out), HasSubstr(",100,100,pass,0,0,"));
}

TEST_F(Grading, ARegradeOrALateHandInChangesThatRowAlone) {
  write_all("class", {{"Ann Lee_1_assignsubmission_file/a.c", science()},
                      {"Bo Kim_2_assignsubmission_file/a.c", wrong_science()}});
  scratch.write("roster.csv", "name\nAnn Lee\nBo Kim\nCy Roe\n");
  write_contest(
      "roster = 'roster.csv'\nreference = 'wonders-recursion'",
      "speed = [{speedup = 0.01, points = 0}, {speedup = 1000, points = 20}]\nscale = true");
  const std::string first = grade({"--budget", "1"}).out;
  const Words resume{"--resume", scratch.path("class.json"), "--allow-failures", "--report",
                     "grades=-"};

  const Finished regraded = bench(
      resume + Words{"--submissions",
                     write_zip("again.zip", {{"Bo Kim_2_assignsubmission_file/a.c", science()}})});
  EXPECT_EQ(row_of("Ann Lee", regraded.out), row_of("Ann Lee", first)) << regraded.err;
  EXPECT_THAT(row_of("Bo Kim", regraded.out), HasSubstr(",pass,"));
  EXPECT_THAT(row_of("Cy Roe", regraded.out), HasSubstr(",missing,"));

  const Finished late = bench(resume + Words{"Cy Roe=" + scratch.write("by-mail.c", science())});
  for (const char* name : {"Ann Lee", "Bo Kim"})
    EXPECT_EQ(row_of(name, late.out), row_of(name, regraded.out)) << late.err;
  EXPECT_THAT(row_of("Cy Roe", late.out), HasSubstr(",pass,"));
  EXPECT_EQ(bench({"report", scratch.path("class.json"), "--report", "grades=-"}).out, late.out);
}

TEST_F(Grading, MergedShardsGiveGrades) {
  write_all("class", {{"ann.c", science()}, {"bo.c", wrong_science()}});
  const std::string contest =
      write_contest("reference = 'wonders-recursion'", "speed = [{speedup = 0.001, points = 5}]");
  for (const std::string shard : {"1", "2"})
    bench({"--contest", contest, "--no-builtins", "--rounds", "6", "--shard", shard + "/2",
           "--report", scratch.path(shard + ".json")});
  const Finished run =
      bench({"merge", scratch.path("1.json"), scratch.path("2.json"), "--report", "grades=-"});
  EXPECT_THAT(row_of("ann", run.out), HasSubstr(",105,105,pass,")) << run.err;
}

TEST_F(Grading, ARedactedReportShowsNoGradeOrId) {
  write_all("class", {{"Ann Lee_424242_assignsubmission_file/a.c", science()},
                      {"Ann Lee_4242429_assignsubmission_file/a.c", wrong_science()}});
  scratch.write("roster.csv", "name,id\nAnn Lee,424242\nAnn Lee,4242429\nAbsent Friend,1\n");
  write_contest("roster = 'roster.csv'");
  const Finished run = grade({"--check", "--redact", "--report", scratch.path("board.html"),
                              "--report", scratch.path("board.csv")});
  EXPECT_THAT(row_of("Ann Lee", run.out), HasSubstr(",100,100,")) << run.err;
  for (const char* file : {"class.json", "board.html", "board.csv"}) {
    for (const char* secret : {"424242", "Absent Friend", "graded_cases\":{"})
      EXPECT_THAT(read(scratch.path(file)), Not(HasSubstr(secret))) << file;
  }
}

TEST_F(Grading, AMistakeInTheRubricIsNamedBeforeAnyWork) {
  write_all("class", {{"ann.c", science()}});
  const std::string top = "challenges = ['wonders']\nsubmissions = 'class'\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "needs a --contest with a [grading] table"},
           {"[grading]", "put seed ="},
           {"seed = 1\n[grading]\npoints = {randm = 1}", "Did you mean"},
           {"seed = 1\n[grading]\nspeed = [{speedup = 2, points = 1}]", "name one at the top"},
           {"seed = 1\n[grading]\nspeed = [{speedup = 2}]", "each step needs both"},
           {"seed = 1\n[grading]\nlate_penalty = 5", "no deadline"},
           {"seed = 1\n[grading]\npoints = -1", "points"},
           {"seed = 1\ntime_zone = 'Mars/Olympus'\n[grading]", "time_zone takes"}}) {
    scratch.write("course.toml", top + text);
    const Finished run = grade();
    EXPECT_EQ(run.status, 2) << text;
    EXPECT_THAT(run.err, HasSubstr(message)) << text;
    EXPECT_FALSE(fs::exists(scratch.path("class.json")));
  }
}

TEST_F(Grading, FeedbackGoesBackToEachSystemAndShowsNothingOfOthers) {
  write_contest();
  for (const auto& [ann, bo, returned] : std::vector<std::array<std::string, 3>>{
           {"Ann Lee_1_assignsubmission_file/a.c", "Bo Kim_2_assignsubmission_file/a.c",
            "Ann Lee_1_assignsubmission_file_feedback.txt"},
           {"leeann_1_71_a.c", "kimbo_2_72_a.c", "leeann_1_71_feedback.txt"}}) {
    fs::remove_all(scratch.path("class"));
    write_all("class", {{ann, science("int idle; if (jokers == 7) return 1")}, {bo, science()}});
    grade({"--check", "--feedback", scratch.path("back.zip")});
    const std::string text =
        shell("unzip -p " + scratch.path("back.zip") + " '" + returned + "'").out;
    for (const char* wanted :
         {"Points: ", "illegal      10 of 10", "expected", "unused variable", "--entry ."})
      EXPECT_THAT(text, HasSubstr(wanted));
    for (const std::string& secret : {scratch.path(), std::string(".cache"), std::string("Kim"),
                                      std::string("kimbo"), std::string("--seed")})
      EXPECT_THAT(text, Not(HasSubstr(secret)));

    const std::size_t command = text.find("bench solve") + 5;
    const Finished again =
        shell("cd " + write_all("home", {{"a.c", read(scratch.path("class/" + ann))}}) + " && " +
              bench_program() + text.substr(command, text.find('\n', command) - command));
    EXPECT_THAT(again.out, HasSubstr("wrong-answer")) << again.err;
  }
}

}  // namespace
}  // namespace pb::test
