#pragma once

// A live contest on the wonders challenge, served on a free port of this machine.

#include <csignal>

#include "harness/course.hpp"
#include "judge/launching/sandbox.hpp"
#include "serve/http/client.hpp"

namespace pb::test {

// A right entry that takes about so many steps longer.
inline std::string slowed(int steps) {
  return science("for (volatile int i = 0; i < " + std::to_string(steps) + "; ++i) continue");
}

class SiteTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!available_guards().landlock) GTEST_SKIP() << "a site needs Landlock";
    write_contest("");
  }

  void TearDown() override {
    if (!server) return;
    EXPECT_EQ(stop(SIGTERM), 0) << read(scratch.path("err"));
  }

  void write_contest(const std::string& more, const std::string& challenge = "wonders") const {
    scratch.write("contest.toml",
                  "title = 'March'\nchallenges = ['" + challenge + "']\nrounds = 8\n" + more);
  }

  // `limits` are commands for the shell that starts it.
  void start(const Words& options = {}, const std::string& limits = "") {
    scratch.write("out", "");
    server = std::make_unique<Process>(
        Words{"bash", "-c",
              limits + "\nexec \"$@\" >" + scratch.path("out") + " 2>>" + scratch.path("err"), "-",
              bench_program(), "serve", "--contest", scratch.path("contest.toml"), "--listen",
              "127.0.0.1:0"} +
        options);
    ASSERT_TRUE(eventually([&] {
      return read(scratch.path("out")).find('#') != std::string::npos;
    })) << read(scratch.path("err"));
    const std::string said = read(scratch.path("out"));
    url = between(said, "link is ", "/sign-in");
    organiser = between(said, "#", "\n");
    code = between(said, "code is ", "\n");
  }

  int stop(int signal) {
    kill(server->pid(), signal);
    return std::exchange(server, nullptr)->wait().status;
  }

  static std::string between(const std::string& text, const std::string& before,
                             const std::string& after) {
    const std::size_t found = text.find(before);
    const std::size_t first = found + before.size();
    return found == std::string::npos ? "" : text.substr(first, text.find(after, first) - first);
  }

  HttpResponse ask(const std::string& token, const std::string& path,
                   const std::optional<Form>& form = {}) const {
    return http_fetch(url + path, {"Accept: application/json", "Authorization: Bearer " + token},
                      form);
  }

  [[nodiscard]] std::string text_of(const std::string& path, const std::string& token = "") const {
    return *ask(token, path).body;
  }

  HttpResponse post(const std::string& token, const std::string& path,
                    const FileTexts& fields = {{"nothing", ""}}) const {
    Form form;
    for (const auto& [name, value] : fields) form.push_back({name, std::nullopt, value});
    return ask(token, path, form);
  }

  void organise(const std::string& action, const FileTexts& fields = {{"nothing", ""}}) const {
    const HttpResponse response = post(organiser, "/organiser/" + action, fields);
    EXPECT_EQ(response.status, 303) << *response.body;
  }

  [[nodiscard]] std::string join(const std::string& name) const {
    return Json::parse(*post("", "/join", {{"name", name}, {"code", code}}).body)["token"];
  }

  HttpResponse upload(const std::string& token, const std::string& source,
                      const std::string& name = "a.c") const {
    return ask(token, "/submissions", Form{{"files", name, source}});
  }

  // Its path.
  std::string send(const std::string& token, const std::string& source) const {
    return "/submissions/" + Json::parse(*upload(token, source).body)["id"].dump();
  }

  Json result_at(const std::string& token, const std::string& path) const {
    Json facts;
    EXPECT_TRUE(eventually([&] {
      usleep(150'000);
      return (facts = Json::parse(text_of(path, token)))["stage"] == "judged";
    })) << read(scratch.path("err"));
    return facts;
  }

  Json judged(const std::string& token, const std::string& source) const {
    return result_at(token, send(token, source));
  }

  // The contestants on a page's first board, in their order.
  [[nodiscard]] Words board(const std::string& path = "/", const std::string& token = "") const {
    const Json boards =
        Json::parse(between(text_of(path, token), "id=\"data\">", "</script>"))["record"]["boards"];
    Words names;
    for (const Json& entry : boards.empty() ? Json::array() : boards[0]["entries"]) {
      if (entry["builtin"] == false) names.push_back(entry["name"]);
    }
    return names;
  }

  const Scratch scratch;
  std::unique_ptr<Process> server;
  std::string url;
  std::string organiser;
  std::string code;
};

}  // namespace pb::test
