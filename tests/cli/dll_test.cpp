// Real DLLs, built here with MinGW-w64.

#include <csignal>
#include <thread>

#include "harness/challenges.hpp"
#include "package/registry.hpp"

namespace pb::test {
namespace {

class Dlls : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("PB_TEST_DLLS") == nullptr) GTEST_SKIP() << "scripts/test --with-dll runs this";
    setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1);
  }

  std::string built(const std::string& name, const std::string& source,
                    const std::string& flags = "", const std::string& target = "x86_64") const {
    std::string dll = scratch.path(name + ".dll");
    const Finished made =
        shell(target + "-w64-mingw32-gcc-posix -O1 -shared -I " PB_SOURCE_DIR "/api/include -o " +
              dll + " " + scratch.write(name + ".c", source) + " " + flags);
    EXPECT_EQ(made.status, 0) << made.err;
    return dll;
  }

  // A spiral entry that does this first, and is otherwise right.
  std::string spiral(const std::string& name, const std::string& statement,
                     const std::string& flags = "") const {
    return built(
        name,
        "#define FillSpiral honest\n#include \"" PB_SOURCE_DIR
        "/reference_entries/spiral/walk.c\"\n"
        "#undef FillSpiral\n#include <stdio.h>\n#include <stdlib.h>\n#include <windows.h>\n"
        "static int dive(int n) { volatile char pad[999]; pad[0] = 1; return dive(n + 1) + pad[0]; "
        "}\n"
        "PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells) {\n" +
            statement + ";\n return honest(rows, cols, cells); }",
        flags);
  }

  Scratch scratch;
};

TEST_F(Dlls, EveryStarterIsRankedBesideItsSource) {
  for (const Package* challenge : builtin_packages()) {
    const std::string& name = challenge->name();
    const std::string folder = scratch.path(name);
    ASSERT_EQ(bench({"new", "--challenge", name, folder}).status, 0);
    ASSERT_EQ(shell("make entry.dll -C " + folder).status, 0);
    const Judged run = judge(
        name, {"--rounds", "1", "--no-builtins", "so=" + folder, "dll=" + folder + "/entry.dll"});
    ASSERT_NE(run.entry("dll")["rank"], nullptr) << run.out;
    EXPECT_EQ(run.entry("so")["verdict"], "pass");
    EXPECT_THAT(run.entry("dll")["notes"].get<Words>(), testing::Contains("wine"));
  }
  const std::string cubes =
      bench({"generate", "--challenge", "cube", "--seed", "1", "--count", "20"}).out;
  EXPECT_EQ(solved("cube", cubes, {"--entry", scratch.path("cube/entry.dll")}),
            solved("cube", cubes, {"--entry", scratch.path("cube")}));
}

TEST_F(Dlls, AnOrganisersOwnPackageRunsThemIfItCanBuildItsDriver) {
  const std::string task = scratch.path("task");
  ASSERT_EQ(bench({"challenge", "new", task}).status, 0);
  const std::string dll = built("mine", "#include \"" + task + "/reference.c\"");
  EXPECT_NE(judge(task, {"--rounds", "2", dll}).entry("mine")["rank"], nullptr);
  setenv("PB_WINDOWS_CC", scratch.path("no-compiler").c_str(), 1);
  const Judged run = judge(task, {"--rounds", "2", dll});
  unsetenv("PB_WINDOWS_CC");
  EXPECT_THAT(run.entry("mine")["detail"], HasSubstr("this challenge cannot run a DLL here"));
  EXPECT_NE(run.entry("reference")["rank"], nullptr);
}

TEST_F(Dlls, TheCppStarterBuildsToo) {
  ASSERT_EQ(bench({"new", "--challenge", "exact-cover", "--lang", "c++", scratch.path("x")}).status,
            0);
  ASSERT_EQ(shell("make entry.dll -C " + scratch.path("x")).status, 0);
  EXPECT_EQ(judge("exact-cover", {"--check", scratch.path("x/entry.dll")}).status, 0);
}

TEST_F(Dlls, EachFaultGetsItsVerdict) {
  const std::vector<Faulty> faults{
      {"printf(\"so far\\n\"); *(volatile int*)0 = 1", "crash", "null pointer"},
      {"cells[rows * cols + 1] = 0", "crash", "past the end of its output buffer"},
      {"dive(0)", "crash", "stack overflow"},
      {"exit(0)", "crash", "called exit(0)"},
      {"for (;;) Sleep(1000)", "timeout", "more than 2 s"},
      {"for (;;) *(volatile char*)malloc(1 << 20) = 1", "memory-limit", "64.0 MiB"},
      {"CreateThread(0, 1 << 16, (LPTHREAD_START_ROUTINE)(void*)Sleep, 0, "
       "STACK_SIZE_PARAM_IS_A_RESERVATION, 0); Sleep(50)",
       "forbidden-call", "thread"},
      {"WinExec(\"C:/windows/system32/cmd.exe /c exit\", 0)", "forbidden-call", "process"},
      {"if (rows == 3) return 1", "wrong-answer", "wrong number"}};
  Words arguments{"--check", "--time-limit", "2", "--memory-limit", "64"};
  for (std::size_t i = 0; i < faults.size(); ++i)
    arguments.push_back(spiral(std::to_string(i), faults[i].entry));
  const Judged run = judge("spiral", arguments);
  for (std::size_t i = 0; i < faults.size(); ++i) {
    const Json& entry = run.entry(std::to_string(i));
    EXPECT_EQ(entry["verdict"], faults[i].verdict) << faults[i].entry;
    EXPECT_THAT(entry["detail"], HasSubstr(faults[i].detail)) << faults[i].entry;
  }
  EXPECT_THAT(run.entry("0")["failure"]["output"], HasSubstr("so far"));
}

TEST_F(Dlls, ALoadErrorNamesCauseAndRemedy) {
  const std::string helper = built("helper", "__declspec(dllexport) int help(void) { return 1; }");
  const std::string needy = spiral("needy", "int help(void); help()", helper);
  const std::string whole = read(needy);
  const std::string source = "#include \"" PB_SOURCE_DIR "/reference_entries/spiral/walk.c\"";
  const auto detail = [](const std::string& dll) {
    return judge("spiral", {"--check", dll}).board()["entries"][0]["detail"].get<std::string>();
  };
  EXPECT_EQ(detail(needy), "");
  EXPECT_THAT(detail(scratch.copy(needy, "alone/needy.dll")),
              HasSubstr("is missing: helper.dll; link it statically"));
  EXPECT_THAT(detail(built("narrow", source, "", "i686")), HasSubstr("32-bit DLL"));
  EXPECT_THAT(detail(scratch.write("cut.dll", whole.substr(0, 2000))), HasSubstr("truncated"));
  EXPECT_THAT(detail(helper), HasSubstr("does not export FillSpiral"));

  setenv("PB_WINE", scratch.path("no-wine").c_str(), 1);
  EXPECT_THAT(detail(needy), testing::AllOf(HasSubstr("needs Wine"), HasSubstr("install wine64")));
  unsetenv("PB_WINE");
}

TEST_F(Dlls, SeeNoFilesUnlessTheSandboxIsOff) {
  const std::string secret = "Z:" + scratch.write("secret.txt", "secret");
  const std::string dll =
      spiral("curious", "FILE* f = fopen(\"" + secret + "\", \"r\"); if (f) exit(9)");
  EXPECT_EQ(judge("spiral", {"--check", dll}).entry("curious")["verdict"], "pass");
  EXPECT_EQ(judge("spiral", {"--check", "--sandbox", "off", dll}).entry("curious")["detail"],
            "called exit(9)");
}

TEST_F(Dlls, DieWithTheJudge) {
  const std::string dll = spiral("hangs", "for (;;) Sleep(1000)");
  // The runner's command line has this limit in bytes, which no other test uses.
  const std::string mark = std::to_string(1234 << 20);
  Process bench({bench_program(), "--challenge", "spiral", "--check", "--time-limit", "100",
                 "--memory-limit", "1234", dll});
  ASSERT_TRUE(eventually([&] { return processes_with(mark) >= 2; }));
  // Bubblewrap ties its child to its own life only once it has set up the sandbox.
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  kill(bench.pid(), SIGKILL);
  bench.wait();
  EXPECT_TRUE(eventually([&] { return processes_with(mark) == 0; }));
}

}  // namespace
}  // namespace pb::test
