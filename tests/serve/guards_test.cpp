#include <arpa/inet.h>
#include <sys/socket.h>

#include "harness/site.hpp"
#include "serve/rate_limit.hpp"

namespace pb::test {
namespace {

class SiteGuards : public SiteTest {
 protected:
  [[nodiscard]] int port() const { return std::stoi(url.substr(url.rfind(':') + 1)); }

  [[nodiscard]] Descriptor connection_with(const std::string& bytes) const {
    Descriptor end(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in place{
        AF_INET, htons(static_cast<std::uint16_t>(port())), {htonl(INADDR_LOOPBACK)}, {}};
    EXPECT_EQ(connect(end.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place), 0);
    ::send(end.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return end;
  }

  // Empty if it was closed.
  static std::string status_on(const Descriptor& end) {
    std::string start(12, ' ');
    return recv(end.get(), start.data(), start.size(), MSG_WAITALL) == 12 ? start.substr(9) : "";
  }
};

TEST_F(SiteGuards, NobodySeesAnothersWorkOrActsAsAnother) {
  start();
  const std::string ann = join("Ann");
  const std::string bo = join("Bo");
  const std::string path = send(ann, "int my_secret_trick = ;");
  result_at(ann, path);
  EXPECT_EQ(ask(ann, path + "/files.zip").status, 200);
  for (const std::string& each : {path, path + "/files.zip"}) {
    EXPECT_EQ(ask(bo, each).status, 404);
    EXPECT_EQ(ask("", each).status, 403);
  }
  EXPECT_EQ(post(bo, "/choose/1").status, 404);
  EXPECT_EQ(post(ann, "/choose/1").status, 303);
  EXPECT_TRUE(eventually([&] { return !board().empty(); }));
  EXPECT_THAT(text_of("/"), Not(HasSubstr("my_secret_trick")));
  for (const std::string& token : {bo, std::string()}) {
    for (const char* page : {"/organiser", "/organiser/board"})
      EXPECT_EQ(ask(token, page).status, 403);
    for (const char* action : {"export", "token", "freeze"})
      EXPECT_EQ(post(token, std::string("/organiser/") + action).status, 403);
  }
  for (const char* name : {"ANN", "wonders-recursion"})
    EXPECT_EQ(post("", "/join", {{"name", name}, {"code", code}}).status, 409);
  EXPECT_EQ(post("", "/join", {{"name", "Eve"}, {"code", "guess"}}).status, 403);
  for (const char* header : {"Origin: http://elsewhere.example", "Sec-Fetch-Site: same-site"})
    EXPECT_EQ(http_fetch(url + "/submissions", {"Authorization: Bearer " + ann, header},
                         Form{{"files", "a.c", "x"}})
                  .status,
              403);
}

TEST_F(SiteGuards, ATokenIsStoredHashedAndCanBeReplaced) {
  start();
  const std::string old = join("Ann");
  const std::string fresh =
      between(*post(organiser, "/organiser/token", {{"person", "1"}}).body, "sign-in#", "<");
  EXPECT_EQ(upload(old, "x").status, 403);
  EXPECT_EQ(upload(fresh, "x").status, 201);
  EXPECT_THAT(post("", "/sign-in", {{"token", fresh}}).headers["set-cookie"],
              HasSubstr("HttpOnly"));
  EXPECT_EQ(
      shell("grep -rsl -e " + fresh + " -e " + organiser + " " + scratch.path("contest.site")).out,
      "");
  EXPECT_EQ(fs::status(scratch.path("contest.site")).permissions(), fs::perms::owner_all);
}

TEST_F(SiteGuards, AnEntryThatReadsTheDataOrCallsTheSiteLoses) {
  start();
  const std::string ann = join("Ann");
  const std::string eve = join("Eve");
  judged(ann, science());
  const std::string rivals = scratch.path("contest.site/submissions/1/a.c");
  EXPECT_EQ(judged(eve, "#include \"" + rivals + "\"")["verdict"], "compile-error");
  for (const std::string& file : {rivals, scratch.path("contest.site/site.db")})
    EXPECT_EQ(judged(eve, science("if (!fopen(\"" + file + "\", \"r\")) return -7",
                                  "#include <stdio.h>"))["verdict"],
              "wrong-answer");
  EXPECT_EQ(
      judged(eve, science("socket(AF_INET, SOCK_STREAM, 0)", "#include <sys/socket.h>"))["verdict"],
      "forbidden-call");
  EXPECT_THAT(board(), ElementsAre("Ann"));
}

TEST_F(SiteGuards, AFilesNameLeadsNowhereElse) {
  start();
  const std::string ann = join("../../Ann");
  EXPECT_EQ(upload(ann, "x", "../../../escaped.c").status, 201);
  EXPECT_TRUE(fs::exists(scratch.path("contest.site/submissions/1/escaped.c")));
  for (const char* name : {"..", ".hidden", "a/", ""})
    EXPECT_EQ(upload(ann, "x", name).status, 400) << name;
}

TEST_F(SiteGuards, TooLargeAndDamagedRequestsAreRefusedBeforeTheyAreRead) {
  start({"--max-size", "1", "--max-per-hour", "1"});
  const std::string ann = join("Ann");
  const std::string post_head =
      "POST /submissions HTTP/1.1\r\nAuthorization: Bearer " + ann + "\r\n";
  for (const auto& [request, status] : std::vector<std::pair<std::string, std::string>>{
           {post_head + "Content-Length: 99999999999\r\n\r\n", "413"},
           {"POST /join HTTP/1.1\r\nContent-Length: 100000\r\n\r\n", "413"},
           {post_head + "Transfer-Encoding: chunked\r\n\r\n", "411"},
           {post_head +
                "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 5\r\n\r\n--b\r\n",
            "400"},
           {"GET / HTTP/1.1\r\nX: " + std::string(20'000, 'x'), "431"},
           {"\x16\x03\x01 not HTTP\r\n\r\n", "400"}})
    EXPECT_EQ(status_on(connection_with(request)), status) << request.substr(0, 200);
  EXPECT_EQ(upload(ann, std::string(2 << 20, 'x')).status, 413);
  EXPECT_EQ(upload(ann, "one").status, 201);
  EXPECT_THAT(*upload(ann, "two").body, HasSubstr("1 submission in an hour"));
}

TEST_F(SiteGuards, SlowAndManyClientsDoNotStopItAnswering) {
  start({}, "ulimit -n 300");
  const std::string ann = join("Ann");
  const std::string bo = join("Bo");
  std::vector<Descriptor> idlers(400);
  for (Descriptor& each : idlers) each = connection_with("GET / HT");
  EXPECT_EQ(ask("", "/").status, 200);
  EXPECT_EQ(upload(ann, "x").status, 201);
  int status = 0;
  for (int i = 0; i < 20'000 && status != 429; ++i)
    status = static_cast<int>(ask(bo, "/nowhere").status);
  EXPECT_EQ(status, 429);
  EXPECT_EQ(ask(ann, "/me").status, 200);
  EXPECT_EQ(status_on(idlers.back()), "");
}

TEST_F(SiteGuards, ItTakesNoFolderThatIsAnothersOrThatEntriesCouldRead) {
  start();
  scratch.write("mine/work/notes.txt", "keep");
  for (const auto& [data, message] : FileTexts{{scratch.path("contest.site"), "another server"},
                                               {scratch.path("mine"), "has other files"},
                                               {"/usr/local/lib/contest", "can read"}}) {
    const Finished run = bench({"serve", "--contest", scratch.path("contest.toml"), "--listen",
                                "127.0.0.1:0", "--data", data});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_EQ(read(scratch.path("mine/work/notes.txt")), "keep");
}

TEST(RateLimit, AllowsABurstAndThenItsRateToEachKey) {
  RateLimit limit(2, 3);
  const auto now = RateLimit::Clock::now();
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(limit.allows("a", now));
  EXPECT_FALSE(limit.allows("a", now));
  EXPECT_TRUE(limit.allows("b", now));
  const auto later = now + std::chrono::milliseconds(500);
  EXPECT_TRUE(limit.allows("a", later));
  EXPECT_FALSE(limit.allows("a", later));
}

}  // namespace
}  // namespace pb::test
