#include "harness/site.hpp"

namespace pb::test {
namespace {

class Seasons : public SiteTest {
 protected:
  // The fastest first.
  std::string month(const std::string& title, const Words& names,
                    const std::string& broken = "") const {
    int steps = 3;
    for (const std::string& name : names)
      scratch.write(fs::path(title) / (name + ".c"), slowed(steps *= 30));
    if (!broken.empty()) scratch.write(title + "/" + broken + ".c", wrong_science());
    const std::string contest = scratch.write(
        title + ".toml", "challenges = ['wonders']\nrounds = 12\nsubmissions = '" + title + "'");
    bench({"--contest", contest, "--report", scratch.path(title + ".json")});
    return scratch.path(title + ".json");
  }
};

TEST_F(Seasons, PlacesAmongContestantsEarnPointsOnceForEachContest) {
  const std::string january = month("January", {"Ann Lee", "=Bo", "<i>Cy"});
  const std::string february = month("February", {"=Bo", "lee ann"}, "<i>Cy");
  const Words report{"report", january, january, february};
  const Finished run =
      bench(report + Words{"--points", "10,4", "--report", "standings=-", "--report",
                           scratch.path("season.html"), "--report", scratch.path("season.md")});
  EXPECT_EQ(run.out,
            "\ufeffPlace,Contestant,Points,January,February\r\n1,'=Bo,14,4,10\r\n1,Ann "
            "Lee,14,10,4\r\n3,<i>Cy,4,4,0\r\n")
      << run.err;
  for (const char* file : {"season.html", "season.md"})
    EXPECT_THAT(read(scratch.path(file)),
                testing::AllOf(HasSubstr("Season standings"), HasSubstr("January"),
                               Not(HasSubstr("<i>Cy"))));
  EXPECT_THAT(read(scratch.path("season.html")), HasSubstr("won by Ann Lee"));
  EXPECT_THAT(bench(report).out, testing::ContainsRegex("Ann Lee +43 +25 +18"));
  EXPECT_THAT(bench({"report", january, january}).out, Not(HasSubstr("Season")));
  EXPECT_EQ(bench(report + Words{"--points", "1,5"}).status, 2);

  start({january, february});
  EXPECT_THAT(text_of("/season"), testing::AllOf(HasSubstr("Ann Lee"), Not(HasSubstr("March"))));
  EXPECT_THAT(board("/season/1"), ElementsAre("Ann Lee", "=Bo", "<i>Cy"));
  EXPECT_THAT(text_of("/season/2"),
              Not(HasSubstr(Json::parse(read(february))["seed"].get<std::string>())));
  judged(join("Dee"), science());
  organise("close");
  EXPECT_TRUE(
      eventually([&] { return text_of("/season").find("won by Dee") != std::string::npos; }));
}

}  // namespace
}  // namespace pb::test
