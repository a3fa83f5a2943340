#include "harness/course.hpp"
#include "intake/person_name.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

class Gradebook : public CourseTest {
 protected:
  Finished fill(const std::string& roster, const std::string& top = "",
                const std::string& grading = "") const {
    scratch.write("roster.csv", roster);
    write_contest("roster = 'roster.csv'\n" + top, grading);
    return grade();
  }
};

TEST_F(Gradebook, MoodlesWorksheetComesBackWithItsGradesScaled) {
  write_all("class", {{"Li Wei_11_assignsubmission_file/a.c", science()},
                      {"Li Wei_12_assignsubmission_file/a.c", science()}});
  const auto sheet = [](const std::string& a, const std::string& b, const std::string& c) {
    return "\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be "
           "changed,"
           "Last modified (submission),Last modified (grade),Feedback comments\n"
           "Participant 12,Li Wei,b@example.edu,Submitted," +
           a +
           ",20.00,Yes,\"Friday, 5 February 2027, 5:01 PM\",-,\"Two\nlines\"\n"
           "Participant 11,Li Wei,a@example.edu,Submitted," +
           b +
           ",20.00,Yes,\"Friday, 5 February 2027, 4:59 PM\",-,\n"
           "Participant 13,No Show,c@example.edu,No submission," +
           c +
           ",20.00,Yes,-,-,\n"
           "Participant 14,On Paper,d@example.edu,No submission,17.00,20.00,Yes,-,-,\n";
  };
  const std::string deadline = "deadline = 2027-02-05T17:00:00-06:00\n";
  const Finished run =
      fill(sheet("", "", ""), deadline + "time_zone = 'America/Chicago'", "late_penalty = 25");
  EXPECT_EQ(run.out, sheet("15", "20", "0")) << run.err;
  EXPECT_THAT(fill(sheet("", "", ""), deadline).err, HasSubstr("time_zone ="));
}

TEST_F(Gradebook, AnExcusedStudentStaysSoAndAChangedGradeIsListed) {
  write_all("class", {{"doejane_501_9001_a.c", science()}, {"roerick_502_9002_a.c", science()}});
  const Finished run = fill(
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab (71)\nPoints Possible,,,,,100\n"
      "\"Doe, Jane\",501,,,A,EX\n\"Roe, Rick\",502,,,A,95\n");
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr(",A,EX"), HasSubstr(",A,100")));
  EXPECT_THAT(run.err, HasSubstr("'Roe, Rick' from 95 to 100"));
}

TEST_F(Gradebook, WorkByMailDoesNotGetTheTimeOfTheWorkThatItReplaces) {
  write_all("class", {{"Ann Lee_1_assignsubmission_file/a.c", wrong_science()}});
  fill(
      "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
      "Participant 1,Ann Lee,Submitted,,100,2027-01-01 10:00\nTotal,,,,,\n",
      "time_zone = 'UTC'\ndeadline = 2027-01-02T00:00:00Z");
  const Finished run = bench(
      {"--resume", scratch.path("class.json"), "Ann Lee=" + scratch.write("mail.c", science())});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("no postmark for: Ann Lee"));
}

TEST_F(Gradebook, EveryMemberOfAGroupGetsItsGrade) {
  write_all("class", {{"Team A_2_assignsubmission_file/a.c", science()}});
  const Finished run = fill(
      "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
      "Participant 1,Ann Lee,Submitted,Team A,,100\nParticipant 2,Bo Kim,None,Team B,,100\n"
      "Participant 3,Cy Roe,Submitted,Team A,,100\n");
  EXPECT_THAT(run.out,
              testing::AllOf(HasSubstr("Ann Lee,Submitted,Team A,100,"), HasSubstr("Team B,0,"),
                             HasSubstr("Cy Roe,Submitted,Team A,100,")))
      << run.err;
}

TEST_F(Gradebook, CanvassComesBackWithOneColumnFilled) {
  write_all("class",
            {{"doejane_501_9001_a.c", science()}, {"roerick_LATE_502_9002_a.c", science()}});
  const auto book = [](const std::string& a, const std::string& b) {
    return "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71),Lab 2 (72),Current Score\n"
           "    Points Possible,,,,,10.00,50.00,(read only)\n"
           "\"Doe, Jane\",501,007,jdoe,A,9.00," +
           a + ",90\n\"Roe, Rick\",502,008,rroe,A,," + b +
           ",\n"
           "\"Poe, Ex\",503,009,epoe,A,,EX,\n";
  };
  const Finished run = fill(book("", ""), "title = 'Lab 2'", "late_penalty = 10");
  EXPECT_EQ(run.out, book("50", "45")) << run.err;
  EXPECT_THAT(run.err, HasSubstr("Doe, Jane"));
  EXPECT_THAT(fill(book("", "")).err, HasSubstr("column = "));
  EXPECT_EQ(fill(book("", ""), "", "column = 'lab 2'").out, book("50", "50"));
  const auto with_decimals = [](const std::string& text) {
    return replaced(replaced(text, ",501,", ",501.0,"), ",502,", ",502.00,");
  };
  EXPECT_EQ(fill(with_decimals(book("", "")), "title = 'Lab 2'").out,
            with_decimals(book("50", "50")));
}

TEST_F(Gradebook, ANameMatchesInAnyOrderCaseOrUnicodeForm) {
  write_all("class", {{"Jose\u0301 Nun\u0303ez_1_assignsubmission_file/a.c", science()},
                      {"Ann Lee_2_assignsubmission_file/a.c", science()}});
  const Finished run = fill("Name\n\"NU\u00d1EZ, JOS\u00c9\"\nlee ann\n");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out,
              testing::AllOf(Not(HasSubstr("missing")), Not(HasSubstr("not on the roster"))));
}

TEST_F(Gradebook, ADoubtfulMatchIsAnErrorThatNamesBoth) {
  write_all("class", {{"Jon Smith_1_assignsubmission_file/a.c", science()},
                      {"Ann Lee_2_assignsubmission_file/a.c", science()}});
  for (const auto& [roster, other] : std::vector<std::pair<std::string, std::string>>{
           {"name\nAnn Lee\nJohn Smith\n", "John Smith"},
           {"name,id\nAnn Lee,2\nEve Adams,1\n", "Eve Adams"},
           {"name,id\nAnn Lee,2\nJon Smith,80\nSmith Jon,81\n", "Smith Jon"}}) {
    const Finished run = fill(roster);
    EXPECT_EQ(run.status, 2) << roster;
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr("Jon Smith"), HasSubstr(other)));
  }
  EXPECT_EQ(fill("name,id\nAnn Lee,2\nJohn Smith,80\n", "[entries.'Jon Smith']\nid = 80").status,
            0);
}

TEST(PersonName, TellsTheSameFromTheNearAndTheFar) {
  const PersonName jane("Jane Doe");
  for (const char* same : {"Doe, Jane", "JANE  DOE", "doejane", "jane_doe"})
    EXPECT_TRUE(jane.is_same(PersonName(same))) << same;
  for (const char* near : {"Jane Q. Doe", "Jané Doe", "Jayne Doe"}) {
    EXPECT_FALSE(jane.is_same(PersonName(near))) << near;
    EXPECT_TRUE(jane.is_near(PersonName(near))) << near;
  }
  EXPECT_FALSE(jane.is_near(PersonName("Richard Doe")));
}

}  // namespace
}  // namespace pb::test
