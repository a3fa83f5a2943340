#include "harness/site.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

using LiveContest = SiteTest;
using testing::AllOf;

TEST_F(LiveContest, SubmitPrintsTheVerdictAndThePlace) {
  start();
  const std::string submit =
      "PB_TOKEN=" + join("Ann") + " " + bench_program() + " submit --server " + url + " ";
  scratch.write("mine/a.c", science("", "#include \"b.h\""));
  scratch.write("mine/b.h", "");
  const Finished right = shell(submit + scratch.path("mine"));
  EXPECT_EQ(right.status, 0) << right.err;
  EXPECT_THAT(right.out, AllOf(HasSubstr("wonders / piles: pass"),
                               HasSubstr("It is your entry. Your place is ")));
  const Finished wrong = shell(submit + scratch.write("wrong.c", wrong_science()));
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out, AllOf(HasSubstr("wrong-answer"), HasSubstr("--entry ."),
                               Not(HasSubstr(scratch.path()))));
  EXPECT_THAT(shell("PB_TOKEN=guess " + submit.substr(submit.find(' ')) + scratch.path("mine")).err,
              HasSubstr("token"));
}

TEST_F(LiveContest, ABrokenOrSlowerSubmissionCostsNoPlaceUnlessItIsChosen) {
  start();
  const std::string ann = join("Ann");
  const std::string bo = join("Bo");
  judged(ann, slowed(1000));
  judged(bo, slowed(10'000));
  EXPECT_EQ(judged(ann, "int broken = ;")["verdict"], "compile-error");
  const Json slower = judged(ann, slowed(100'000));
  EXPECT_EQ(slower["is_entry"], false);
  EXPECT_THAT(board(), ElementsAre("Ann", "Bo"));
  EXPECT_EQ(judged(bo, science())["is_entry"], true);
  EXPECT_THAT(board(), ElementsAre("Bo", "Ann"));
  EXPECT_THAT(text_of("/"),
              AllOf(HasSubstr("\"title\":\"Progress over time\""), Not(HasSubstr("No winner"))));

  judged(bo, slowed(20'000));
  EXPECT_EQ(post(bo, "/choose/6").status, 303);
  EXPECT_TRUE(eventually([&] { return board() == Words{"Ann", "Bo"}; }));
}

TEST_F(LiveContest, NothingThatWasAcknowledgedIsLostOrJudgedTwiceWhenItIsKilled) {
  start();
  std::map<std::string, std::string> sent;
  for (int i = 0; i < 5; ++i) {
    const std::string token = join("Person " + std::to_string(i));
    sent[token] = send(token, slowed(i));
    usleep(i * 350'000);
    stop(SIGKILL);
    start();
    EXPECT_EQ(send(token, slowed(i)), sent[token]);
  }
  for (const auto& [token, path] : sent)
    EXPECT_EQ(result_at(token, path)["status"], "It is your entry.");
  EXPECT_EQ(board().size(), 5U);
  const Json page = Json::parse(between(text_of("/"), "id=\"data\">", "</script>"));
  EXPECT_EQ(page["trends"][0]["started"].size(), 5U);
  stop(SIGKILL);
  EXPECT_TRUE(eventually([&] { return processes_with(scratch.path()) == 0; }));
}

TEST_F(LiveContest, ABoardThatHasGrownIsTimedAfreshWithNobodyLost) {
  start();
  std::map<std::string, std::string> sent;
  for (int i = 0; i < 8; ++i) {
    const std::string token = join("Person " + std::to_string(i));
    sent[token] = send(token, slowed(i));
  }
  for (const auto& [token, path] : sent) result_at(token, path);
  const auto is_at_it = [&] {
    return text_of("/organiser", organiser).find("being timed again") != std::string::npos;
  };
  EXPECT_TRUE(eventually(is_at_it));
  EXPECT_EQ(judged(join("Late"), science())["is_entry"], true);
  EXPECT_TRUE(eventually(std::not_fn(is_at_it)));
  EXPECT_EQ(board().size(), 9U);
  EXPECT_THAT(text_of("/"), HasSubstr(">8 rounds"));
}

TEST_F(LiveContest, WhatCannotBeStoredIsNotAcknowledged) {
  start({}, "ulimit -f 2048");
  const std::string ann = join("Ann");
  EXPECT_EQ(upload(ann, std::string(3 << 20, ' ')).status, 500);
  EXPECT_EQ(ask(ann, "/submissions/1").status, 404);
  const std::string path = send(ann, science());
  stop(SIGKILL);
  start();
  EXPECT_EQ(result_at(ann, path)["verdict"], "pass");
}

TEST_F(LiveContest, TheQueueTakesOneFromEachInTurn) {
  start();
  const std::string hog = join("Hog");
  const std::string ann = join("Ann");
  send(hog, science("for (volatile int i = 0;;) i = !i"));
  const std::string second = send(hog, slowed(2));
  send(hog, slowed(3));
  EXPECT_EQ(upload(hog, slowed(4)).status, 429);
  const std::string later = send(ann, science());
  EXPECT_THAT(*post(organiser, "/organiser/export").body,
              HasSubstr("Wait until the queue is empty"));
  EXPECT_LT(Json::parse(text_of(later, ann))["queue"], Json::parse(text_of(second, hog))["queue"]);
}

TEST_F(LiveContest, TheServersClockKeepsTheDeadlineAndTheOrganiserCanExtendIt) {
  write_contest("deadline = 2001-01-01T00:00:00Z\nroster = 'roster.csv'");
  scratch.write("roster.csv", "name,deadline\nAnn,\nBo,\nCy,2999-01-01 00:00 UTC\n");
  start();
  EXPECT_EQ(post("", "/join", {{"name", "Eve"}, {"code", ""}}).status, 403);
  const std::string links = *post(organiser, "/organiser/links").body;
  const auto status_for = [&](const std::string& name) {
    return upload(between(links, name + ",", ","), "broken").status;
  };
  EXPECT_EQ(status_for("Ann"), 403);
  EXPECT_EQ(status_for("Cy"), 201);
  EXPECT_EQ(post(organiser, "/organiser/extend", {{"deadline", "tomorrow"}}).status, 400);
  organise("extend", {{"deadline", "2999-01-01 00:00 UTC"}, {"person", "1"}});
  EXPECT_EQ(status_for("Ann"), 201);
  EXPECT_EQ(status_for("Bo"), 403);
  organise("extend", {{"deadline", "2998-01-01 00:00 UTC"}});
  EXPECT_EQ(status_for("Bo"), 201);
  organise("extend", {{"deadline", "2001-01-02 00:00 UTC"}});
  EXPECT_EQ(upload(between(links, "Bo,", ","), "again").status, 403);

  scratch.write("roster.csv", "name,group\nANN,\nDee,Team\nEve,Team\n");
  organise("reload");
  EXPECT_THAT(text_of("/me", between(links, "Ann,", ",")), HasSubstr("<h2>ANN</h2>"));
  EXPECT_THAT(*post(organiser, "/organiser/links").body,
              testing::MatchesRegex("[^\n]*\nTeam,[^\n]*\n"));
}

TEST_F(LiveContest, TheOrganiserFreezesDisqualifiesExportsAndRunsTheFinal) {
  write_contest("deadline = 2999-01-01T00:00:00Z\nseed = 123456789");
  start();
  const std::string ann = join("Ann \"A\" O'Neil");
  const std::string bo = join("Bo_1_assignsubmission_file");
  const std::string cy = join("Cy");
  judged(ann, slowed(30'000));
  judged(cy, slowed(1000));
  organise("freeze");
  EXPECT_EQ(judged(bo, science())["places"], "The board is frozen.");
  organise("disqualify", {{"person", "3"}});
  EXPECT_EQ(upload(cy, science()).status, 403);
  EXPECT_THAT(board(), ElementsAre("Ann \"A\" O'Neil"));
  const Words both{"Bo_1-assignsubmission-file", "Ann \"A\" O'Neil"};
  EXPECT_EQ(board("/organiser/board", organiser), both);
  organise("unfreeze");
  EXPECT_EQ(board(), both);

  scratch.write("export.zip", *post(organiser, "/organiser/export").body);
  const Finished elsewhere =
      shell("cd " + scratch.path() + " && unzip -q export.zip && " + bench_program() +
            " --contest contest/contest.toml --report far.json");
  EXPECT_THAT(elsewhere.out, AllOf(HasSubstr("Winner: Bo_1"), Not(HasSubstr("seed 123456789"))))
      << elsewhere.err;
  organise("final", {{"record", read(scratch.path("far.json"))}});
  EXPECT_THAT(text_of("/"), HasSubstr("Winner: Bo_1"));
  EXPECT_EQ(upload(ann, science()).status, 403);

  organise("reinstate", {{"person", "3"}});
  EXPECT_EQ(
      post(organiser, "/organiser/final", {{"record", read(scratch.path("far.json"))}}).status,
      409);
  ASSERT_TRUE(eventually([&] { return ask(organiser, "/organiser/final.json").status == 200; }))
      << read(scratch.path("err"));
  const Json final_record = checked_record(text_of("/organiser/final.json", organiser));
  EXPECT_NE(final_record["seed"], Json::parse(read(scratch.path("far.json")))["seed"]);
  EXPECT_TRUE(eventually(
      [&] { return text_of("/").find("This is the final ranking") != std::string::npos; }));
  EXPECT_EQ(board().size(), 3U);
  organise("close");
  organise("reinstate", {{"person", "3"}});
  EXPECT_EQ(Json::parse(text_of("/organiser/final.json", organiser)), final_record);
  EXPECT_THAT(text_of("/"), Not(HasSubstr(final_record["seed"].get<std::string>())));
}

class OwnLiveContest : public SiteTest {
 protected:
  void SetUp() override {
    SiteTest::SetUp();
    ASSERT_EQ(bench({"challenge", "new", scratch.path("task")}).status, 0);
    right = read(scratch.path("task/reference.c"));
  }

  std::string right;
};

TEST_F(OwnLiveContest, AFixToThePackageIsTakenUpOnlyByARejudge) {
  scratch.write("task/reference.c", replaced(right, "values[j] >", "values[j] <"));
  write_contest("", "task");
  start();
  const std::string ann = join("Ann");
  scratch.write("task/reference.c", right);
  const std::string path = send(ann, right);
  EXPECT_EQ(result_at(ann, path)["verdict"], "wrong-answer");
  organise("rejudge");
  EXPECT_EQ(result_at(ann, path)["verdict"], "pass");
  EXPECT_THAT(board(), ElementsAre("Ann"));
}

TEST_F(OwnLiveContest, NoSecretGetsOutThroughADownloadOrAnEntrysOutput) {
  scratch.write("task/challenge.toml", read(scratch.path("task/challenge.toml")) +
                                           "[[suite]]\nname = 'hidden'\nsecret = true\nfamilies = "
                                           "[{name = 'odd', n = 1777, width = 3}]\n");
  scratch.write("task/statement.md",
                "# The *task*\n<script>alert(1)</script>\n\n![](statement/a.svg)");
  scratch.write("task/statement/a.svg", "<svg/>");
  write_contest("", "task', 'task/hidden");
  start();
  EXPECT_THAT(text_of("/task/task/"),
              AllOf(HasSubstr("<em>task</em>"), Not(HasSubstr("alert(1)"))));
  EXPECT_EQ(text_of("/task/task/statement/a.svg"), "<svg/>");
  EXPECT_EQ(ask("", "/task/task/statement/%2e%2e/challenge.toml").status, 404);
  scratch.write("starter.zip", text_of("/task/task/starter-c.zip"));
  const Finished home = shell(
      "cd " + scratch.path() + " && unzip -q starter.zip && ! grep -r 1777 mine && cd mine && " +
      bench_program() + " --challenge task --check . && zip -qr ../back.zip .");
  EXPECT_EQ(home.status, 0) << home.out << home.err;
  const std::string ann = join("Ann");
  EXPECT_EQ(
      result_at(ann,
                "/submissions/" +
                    Json::parse(*upload(ann, read(scratch.path("back.zip")), "back.zip").body)["id"]
                        .dump())["verdict"],
      "pass");

  const auto telltale = [&](int n) {
    return "#include <stdio.h>\n" +
           replaced(right, "  for (int32_t i",
                    "if (n == " + std::to_string(n) +
                        ") { printf(\"saw %d\", n); return; }\nfor (int32_t i");
  };
  EXPECT_THAT(judged(ann, telltale(2000))["feedback"].get<std::string>(), HasSubstr("saw 2000"));
  const Json hidden = judged(ann, telltale(1777));
  EXPECT_EQ(hidden["verdict"], "wrong-answer");
  EXPECT_THAT(hidden.dump(), Not(HasSubstr("1777")));
  post(ann, "/choose/3");
  EXPECT_TRUE(eventually(
      [&] { return text_of("/").find("class=\"card sheet failure\"") != std::string::npos; }));
  EXPECT_THAT(text_of("/"), Not(HasSubstr("saw 1777")));
}

}  // namespace
}  // namespace pb::test
