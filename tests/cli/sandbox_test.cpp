// The guards, tried on files and processes that these tests make themselves.

#include "judge/launching/sandbox.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "harness/bench.hpp"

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
    for (const char* part : {"bin", "libexec", "entries", "challenges", "kit"}) {
      fs::copy(fs::path(PB_BUILD_DIR) / part, scratch.path(part), fs::copy_options::recursive);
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
    for (const std::string name : {"append", "read"}) {
      EXPECT_THAT(run.entry(name + suffix)["failure"]["happened"],
                  HasSubstr("the sandbox refused to open " + scratch.path("secret.txt")));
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
  for (const char* name : {"ordinary-c", "ordinary-cpp", "ordinary-rust", "ordinary-system"}) {
    const Judged run = check(name, {name}, "strict");
    EXPECT_EQ(run.entry(name)["verdict"], "pass") << run.err;
  }
}

INSTANTIATE_TEST_SUITE_P(As, Guards, testing::Bool(),
                         [](const auto& user) { return user.param ? "user" : "root"; });

// The bench, on what seems to be a kernel without this system call. A filter binds only the thread
// that sets it, and what that starts.
Finished bench_without(std::uint32_t call, const Words& arguments) {
  std::array<sock_filter, 4> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{steps.size(), steps.data()};
  Finished run;
  std::thread([&] {
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
    run = bench(arguments);
  }).join();
  return run;
}

TEST(SandboxMode, WithAGuardMissingOnlyBuiltInsRunUnlessTheSandboxIsOff) {
  const Words check{"--challenge", "cube", "--check"};
  const Words solving{"solve", "--challenge", "cube", "--puzzle", "R U"};
  const std::string stranger = test_entry("ordinary-c");
  for (const std::uint32_t call : {SYS_landlock_create_ruleset, SYS_seccomp}) {
    for (const Words& words : {check + Words{stranger}, solving + Words{"--entry", stranger},
                               check + Words{"cube-chain", "--sandbox", "strict"}}) {
      const Finished run = bench_without(call, words);
      EXPECT_EQ(run.status, 2);
      EXPECT_THAT(run.err,
                  testing::AllOf(HasSubstr("this system lacks"), HasSubstr("--sandbox off")));
    }
    EXPECT_EQ(bench_without(call, check + Words{stranger, "--sandbox", "off"}).status, 0);
    EXPECT_EQ(bench_without(call, solving).status, 0);
  }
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
