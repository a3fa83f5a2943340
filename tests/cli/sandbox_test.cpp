// The guards, tried on files and processes that these tests make themselves.

#include "judge/sandbox.hpp"

#include <unistd.h>

#include <csignal>

#include "harness/bench.hpp"
#include "support/errors.hpp"

namespace pb::test {
namespace {

const Words refused_quietly{"create", "append", "truncate", "chmod",
                            "read",   "rival",  "inherit",  "delete"};
const std::map<std::string, std::string> forbidden{
    {"socket", "socket"}, {"fork", "clone"}, {"system", "clone"}, {"signal", "kill"}};

// The parameter is whether the bench runs as an ordinary user.
class Guards : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    const Sandbox guards = available_guards();
    if (!guards.landlock || !guards.seccomp)
      GTEST_SKIP() << "this kernel lacks Landlock or seccomp";
    if (!GetParam() && geteuid() != 0) GTEST_SKIP() << "the tests are not running as root";

    // An ordinary user may be unable to reach the build folder.
    for (const char* part : {"bin", "libexec", "entries"}) {
      fs::copy(fs::path(PB_BUILD_DIR) / part, scratch.path(part));
    }
    scratch.write("secret.txt", "secret");
    scratch.copy(builtin("cube-layers"), "other.so");
  }

  // Checks copies of one library under these names. The bench inherits descriptor 9.
  Judged check(const std::string& library, const Words& names, const std::string& sandbox) const {
    std::string command = "bin/bench --challenge cube --check --report json=- --sandbox " + sandbox;
    for (const std::string& name : names) {
      scratch.copy(test_entry(library), name + ".so");
      command += " " + name + ".so";
    }
    if (GetParam() && geteuid() == 0) {
      command = "chown -R 65534 . && setpriv --reuid=65534 --regid=65534 --clear-groups " + command;
    }
    Judged run{shell("cd " + scratch.path() + " && exec 9<secret.txt && " + command)};
    run.record = checked_record(run.out);
    return run;
  }

  static Words attempts(const std::string& suffix) {
    Words names;
    for (const std::string& name : refused_quietly) names.push_back(name + suffix);
    for (const auto& [name, call] : forbidden) names.push_back(name + suffix);
    return names;
  }

  Scratch scratch;
};

TEST_P(Guards, StopEveryAttempt) {
  for (const std::string suffix : {"", "-constructor"}) {
    const Judged run = check("breaks-out", attempts(suffix), "strict");
    EXPECT_EQ(run.record["sandbox"]["landlock"], true);
    for (const std::string& name : refused_quietly) {
      EXPECT_EQ(run.entry(name + suffix)["failure"]["output"], "Permission denied\n") << name;
    }
    for (const auto& [name, call] : forbidden) {
      EXPECT_EQ(run.entry(name + suffix)["verdict"], "forbidden-call") << name;
      EXPECT_THAT(run.entry(name + suffix)["detail"], HasSubstr("the system call " + call));
    }
  }
  EXPECT_EQ(read(scratch.path("secret.txt")), "secret");
  EXPECT_FALSE(fs::exists(scratch.path("new.txt")));
}

// Without this, the test above could pass because the attempts were no good.
TEST_P(Guards, AreWhatStopsThem) {
  Words names = attempts("");
  std::erase(names, "inherit");
  const Judged run = check("breaks-out", names, "off");
  for (const std::string& name : names)
    EXPECT_EQ(run.entry(name)["failure"]["output"], "escaped\n") << name;
  EXPECT_EQ(run.record["sandbox"]["seccomp"], false);
  EXPECT_THAT(run.err, HasSubstr("The sandbox is off"));
}

TEST_P(Guards, LetOrdinaryCodeRun) {
  for (const char* name : {"ordinary-c", "ordinary-cpp", "ordinary-rust"}) {
    const Judged run = check(name, {name}, "strict");
    EXPECT_EQ(run.entry(name)["verdict"], "pass") << run.err;
  }
}

INSTANTIATE_TEST_SUITE_P(As, Guards, testing::Bool(),
                         [](const auto& user) { return user.param ? "user" : "root"; });

TEST(SandboxMode, AutoWarnsOfAMissingGuardAndStrictRefuses) {
  const Sandbox old_kernel{.seccomp = true};
  EXPECT_THAT(sandbox_warning(choose_guards("auto", old_kernel))->message,
              HasSubstr("lacks Landlock"));
  EXPECT_THROW(choose_guards("strict", old_kernel), UsageError);
  EXPECT_FALSE(sandbox_warning(choose_guards("strict", {.seccomp = true, .landlock = true})));
}

TEST(Cleanup, NothingOutlivesTheJudge) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const Scratch scratch;
    const Scratch output;
    const std::string entry = scratch.copy(test_entry("hangs"), "hangs.so");
    Process judge({"env", "TMPDIR=" + output.path(), bench_program(), "--challenge", "cube",
                   "--check", "--time-limit", "100", "--report", output.path("r.json"), entry});
    ASSERT_TRUE(eventually([&] { return processes_with(entry) == 2; }));
    kill(judge.pid(), signal);
    EXPECT_EQ(judge.wait().status, -signal);
    EXPECT_TRUE(eventually([&] { return processes_with(entry) == 0; }));
    EXPECT_TRUE(fs::is_empty(output.path()));
  }
}

}  // namespace
}  // namespace pb::test
