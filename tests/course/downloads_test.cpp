#include "harness/course.hpp"

namespace pb::test {
namespace {

using testing::UnorderedElementsAre;

class Download : public CourseTest {
 protected:
  // Zipped and unpacked, it must give the same rows.
  Judged both_ways(const FileTexts& files) const {
    Judged zipped = check(write_zip("download.zip", files));
    const Judged unpacked = check(write_all("download", files));
    EXPECT_EQ(zipped.names(), unpacked.names());
    for (const std::string& name : zipped.names()) {
      for (const char* key : {"verdict", "hand_in", "source_sha256"})
        EXPECT_EQ(zipped.entry(name).value(key, Json()), unpacked.entry(name).value(key, Json()))
            << name;
    }
    return zipped;
  }
};

TEST_F(Download, MoodlesHasOneRowForEachStudent) {
  const Judged run =
      both_ways({{"Zoë O'Neil_11_assignsubmission_file/src/main.c", science()},
                 {"Zoë O'Neil_11_assignsubmission_onlinetext/onlinetext.html", "<p>Here it is</p>"},
                 {"Li Wei_12_assignsubmission_file_/lab.zip", zip_of({{"lab/a.c", science()}})},
                 {"Li Wei_13_assignsubmission_file_lab.c", wrong_science()},
                 {"Only Words_14_assignsubmission_onlinetext/onlinetext.html", "Sorry"}});
  ASSERT_THAT(run.names(),
              UnorderedElementsAre("Zoë O'Neil", "Li Wei (12)", "Li Wei (13)", "Only Words"));
  EXPECT_EQ(run.entry("Zoë O'Neil")["verdict"], "pass");
  EXPECT_EQ(run.entry("Zoë O'Neil")["hand_in"]["id"], "11");
  EXPECT_EQ(run.entry("Li Wei (12)")["verdict"], "pass");
  EXPECT_EQ(run.entry("Li Wei (13)")["verdict"], "wrong-answer");
  EXPECT_EQ(run.entry("Only Words")["verdict"], "load-error");
}

TEST_F(Download, CanvassJoinsAStudentsFilesAndTakesTheLatestOfEach) {
  const Judged run = both_ways(
      {{"doejane_501_9001_main.c", wrong_science()},
       {"doejane_501_9005_main-1.c", science("if (one() != 1) return 0", "#include \"util.h\"")},
       {"doejane_501_9006_util-1.h", "int one(void);"},
       {"doejane_501_9007_util-1.c", "#include \"util.h\"\nint one(void) { return 1; }"},
       {"doejane_501_9008_report.pdf", "%PDF"},
       {"иванов_LATE_502_9003_my_lab.c", science()},
       {"LATE_anon_Xk3f_9004_lab.c", science()}});
  ASSERT_THAT(run.names(), UnorderedElementsAre("doejane", "иванов", "Anonymous Xk3f"));
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.entry("doejane")["hand_in"]["marked_late"], false);
  EXPECT_EQ(run.entry("иванов")["hand_in"]["marked_late"], true);
  EXPECT_EQ(run.entry("иванов")["hand_in"]["id"], "502");
}

TEST_F(Download, BlackboardsReceiptGivesTheNameAndRestoresTheFiles) {
  const std::string last = "Lab 1_jdoe_attempt_2027-01-05-10-00-00";
  const Judged run =
      both_ways({{"Lab 1_jdoe_attempt_2027-01-04-18-30-00_a.c", wrong_science()},
                 {last + "_a.c", science("", "#include \"größe.h\"")},
                 {last + "_gr5f3e.h", "\n"},
                 {last + ".txt",
                  "Name: Jane Doe (jdoe)\r\nAssignment: Lab 1\r\n"
                  "Date Submitted: Tuesday, January 5, 2027 10:00:00 AM EST\r\n\r\nFiles:\r\n"
                  "\tOriginal filename: größe.h\r\n\tFilename: " +
                      last + "_gr5f3e.h\r\n"},
                 {"Lab 1_r_roe_attempt_2027-01-04-11-00-00_b.c", science()}});
  ASSERT_THAT(run.names(), UnorderedElementsAre("Jane Doe", "r_roe"));
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.entry("Jane Doe")["hand_in"]["sent"], "2027-01-05 10:00:00 EST");
}

TEST_F(Download, GradescopesExportNamesAGroupByItsMembers) {
  const Judged run = both_ways({{"assignment_7_export/submission_metadata.yml", R"(---
submission_1:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.edu
  - :name: Bo Kim
    :sid:
    :email: bo@example.edu
  :created_at: 2027-01-04 18:30:00.123456000 Z
  :history: []
)"},
                                {"assignment_7_export/submission_1/a.c", science()}});
  ASSERT_THAT(run.names(), ElementsAre("Ann Lee & Bo Kim"));
  EXPECT_EQ(run.entry("Ann Lee & Bo Kim")["hand_in"]["id"], "007 & bo@example.edu");
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST_F(Download, ALaterOneReplacesWhatEachOfItsSendersSentBefore) {
  const auto exported = [&](const std::string& day, const std::string& senders,
                            const std::string& source) {
    return write_all(
        day, {{"s/a.c", source},
              {"submission_metadata.yml", "s: {created_at: '2027-01-0" + day +
                                              " 10:00:00 Z', submitters: [" + senders + "]}"}});
  };
  const std::string ann = "{name: Ann, sid: 1}";
  const std::string bo = "{name: Bo, sid: 2}";
  const std::string first = exported("1", ann + "," + bo, wrong_science());
  EXPECT_THAT(check(first, {"--submissions", exported("2", bo + "," + ann, science())}).names(),
              ElementsAre("Bo & Ann"));
  const Judged parted = check(first, {"--submissions", exported("3", bo, science())});
  EXPECT_EQ(parted.entry("Bo")["verdict"], "pass");
  EXPECT_EQ(parted.entry("Ann")["verdict"], "wrong-answer");

  const Judged clones = check(
      write_all("clones", {{"lab-ann/.git/HEAD", ""}, {"lab-bo/.git/HEAD", ""}}),
      {"--submissions", write_all("late", {{"lab-bo/.git/HEAD", ""}, {"lab-bo/a.c", science()}})});
  EXPECT_THAT(clones.names(), UnorderedElementsAre("ann", "bo"));
  EXPECT_EQ(clones.entry("bo")["verdict"], "pass");
}

TEST_F(Download, ADamagedListOfGradescopesIsNamed) {
  const Finished run = bench({"--challenge", "wonders", "--submissions",
                              write_all("export", {{"submission_metadata.yml", "a: [\n"}})});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("submission_metadata.yml is damaged"));
}

TEST_F(Download, ClonesAreNamedWithoutTheAssignment) {
  const Judged run = both_ways({{"lab-1-ann/.git/HEAD", "x"},
                                {"lab-1-ann/a.c", science()},
                                {"lab-1-bo-kim/.git/HEAD", "x"},
                                {"lab-1-bo-kim/a.c", science()}});
  EXPECT_THAT(run.names(), UnorderedElementsAre("ann", "bo-kim"));
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST_F(Download, NamesThatOnlyLookLikeCanvassStayAsTheyAre) {
  const Judged run = both_ways({{"ann_2027_1_lab.c", science()}, {"bo_2027_1_lab.c", science()}});
  EXPECT_THAT(run.names(), UnorderedElementsAre("ann_2027_1_lab", "bo_2027_1_lab"));
}

}  // namespace
}  // namespace pb::test
