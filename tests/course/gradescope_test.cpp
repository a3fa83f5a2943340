#include "harness/course.hpp"

namespace pb::test {
namespace {

using Autograder = CourseTest;

// setup.sh changes the system, and is not needed on the one that wrote the zip.
TEST_F(Autograder, GradesOneSubmissionAsGradescopeLaysItOut) {
  scratch.write("plain.c", science());
  scratch.write("class/rival.c", science());
  scratch.write("roster.csv", "name\nrival\n");
  const std::string contest = write_contest(
      "reference = 'plain.c'\nroster = 'roster.csv'\nbudget = 1\ndeadline = 2027-01-05T00:00:00Z",
      "speed = [{speedup = 0.01, points = 20}]\nlate_penalty = 50");
  const std::string zip = scratch.path("autograder.zip");
  ASSERT_EQ(bench({"autograder", "--contest", contest, zip}).status, 0);
  const std::string names = "\n" + shell("unzip -Z1 " + zip).out;
  EXPECT_THAT(names, testing::AllOf(HasSubstr("\nsetup.sh\n"), HasSubstr("\nrun_autograder\n"),
                                    Not(HasSubstr("rival")), Not(HasSubstr("roster.csv"))));

  const std::string home =
      write_all("autograder", {{"submission/a.c", science("int idle")},
                               {"submission_metadata.json",
                                R"({"created_at": "2027-01-04T18:30:00.5-07:00", "assignment": {},
        "users": [{"name": "Ann Lee", "email": "ann@example.edu", "id": 4, "sid": null}], "previous_submissions": []})"}});
  const Finished run =
      shell("cd " + home + " && mkdir results && unzip -q " + zip +
            " -d source && cp source/run_autograder . && cd / && " + home + "/run_autograder");
  ASSERT_EQ(run.status, 0) << run.err;
  const Json results = Json::parse(read(home + "/results/results.json"));
  EXPECT_EQ(results["score"], 60);
  EXPECT_THAT(results["output"].get<std::string>(), HasSubstr("unused variable"));
  EXPECT_EQ(results["output_format"], "text");
  ASSERT_EQ(results["tests"].size(), 4U);
  EXPECT_EQ(results["tests"][3]["name"], "speed");
  for (const Json& test : results["tests"]) {
    EXPECT_EQ(test["score"], test["max_score"]);
    EXPECT_EQ(test["status"], "passed");
    EXPECT_EQ(test["visibility"], "visible");
  }
  ASSERT_EQ(results["leaderboard"].size(), 2U);
  EXPECT_EQ(results["leaderboard"][1]["name"], "Speed-up");
  EXPECT_GT(results["leaderboard"][1]["value"], 0);
  EXPECT_EQ(results["leaderboard"][1]["order"], "desc");
}

TEST_F(Autograder, ReplacesNoOtherFile) {
  const std::string download = write_zip("download.zip", {{"ann.c", science()}});
  const std::string before = read(download);
  EXPECT_EQ(bench({"autograder", "--contest", write_contest(), download}).status, 2);
  EXPECT_EQ(read(download), before);
}

}  // namespace
}  // namespace pb::test
