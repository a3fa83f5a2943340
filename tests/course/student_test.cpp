#include "harness/course.hpp"

namespace pb::test {
namespace {

class Student : public CourseTest {
 protected:
  Judged check_mine(const FileTexts& files, const Words& more = {}) const {
    fs::remove_all(scratch.path("mine"));
    return judge("wonders", Words{"--check", write_all("mine", files)} + more);
  }

  static std::string detail_of(const Judged& run) { return run.entry("mine")["detail"]; }

  const std::string overrun =
      science("volatile int* volatile cells = malloc(12); cells[3] = g; free((void*)cells)",
              "#include <stdlib.h>");
};

TEST_F(Student, SeesWarningsFromTheCacheToo) {
  for (int run = 0; run < 2; ++run) {
    const Finished checked =
        bench({"--challenge", "wonders", "--check", scratch.write("a.c", science("int idle"))});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.out, testing::AllOf(HasSubstr("a.c:4:7"), HasSubstr("unused variable")));
  }
  EXPECT_EQ(check_mine({{"a.c", science()}}).entry("mine")["compiler_warnings"], Json::array());
  EXPECT_EQ(
      check_mine({{"a.c", science("int idle")}}, {"--c-flags", "-Werror"}).entry("mine")["verdict"],
      "compile-error");
}

TEST_F(Student, MayWriteOnWindowsOrAMac) {
  for (const std::string name : {"a.c", "a.cpp"}) {
    const Judged run = check_mine(
        {{name, science("if (big() != ONE + TWO) return 0",
                        "#include <Stdio.h>\r\n#include \"Util.h\"\r\n#include \"Inc\\two.h\"\r\n"
                        "__declspec(dllexport) unsigned __int64 __cdecl big(void) { return 3; }")},
         {"util.h", "#define ONE 1"},
         {"inc/two.h", "#define TWO 2"}});
    EXPECT_EQ(run.status, 0) << run.out;
  }
}

TEST_F(Student, MayHaveAByteOrderMarkBeforeAnInclude) {
  EXPECT_EQ(check_mine({{"a.c", "\ufeff#include \"Util.h\"\n" + science()}, {"util.h", ""}}).status,
            0);
}

TEST_F(Student, IsToldWhyAHeaderOfWindowsIsMissing) {
  for (const std::string header : {"Windows.h", "conio.h"}) {
    const std::string file = scratch.write("a.c", science("", "#include <" + header + ">"));
    EXPECT_THAT(bench({"--challenge", "wonders", "--check", file}).out,
                testing::AllOf(HasSubstr(header + " belongs to Windows"), HasSubstr(".dll")));
  }
}

TEST_F(Student, IsToldTheLineOfACrash) {
  EXPECT_THAT(detail_of(check_mine({{"a.c", science("poke(0)", "void poke(int*);")},
                                    {"lib/b.c", "void poke(int* p) {\n\n  *p = 1;\n}\n"}})),
              HasSubstr("at lib/b.c:3"));
  EXPECT_THAT(
      detail_of(check_mine({{"a.c", science("char* volatile s = 0; if (strlen(s) == 9) return 1",
                                            "#include <string.h>")}})),
      HasSubstr("at a.c:4"));
  EXPECT_THAT(detail_of(check_mine(
                  {{"a.cpp", science("std::vector<int>(2).at(g + 9)", "#include <vector>")}})),
              HasSubstr("at a.cpp:4"));
}

TEST_F(Student, FailsUnderSanitizersForWhatOtherwisePasses) {
  for (const auto& [source, cause] : std::vector<std::pair<std::string, std::string>>{
           {overrun, "heap-buffer-overflow"},
           {science("volatile int* volatile p = all; p[2] = 1", "int all[2];"),
            "global-buffer-overflow"},
           {science("volatile int n = 2147483647; n = n + 1"), "undefined behaviour"}}) {
    EXPECT_EQ(check_mine({{"a.c", source}}).status, 0);
    const Judged run = check_mine({{"a.c", source}}, {"--sanitize"});
    EXPECT_EQ(run.entry("mine")["verdict"], "crash");
    EXPECT_THAT(detail_of(run), testing::AllOf(HasSubstr(cause), HasSubstr("a.c:4")));
    EXPECT_THAT(run.entry("mine")["failure"]["reproduce"].get<std::string>(),
                HasSubstr("--sanitize"));
  }
  EXPECT_EQ(check_mine({{"a.cpp", science()}}, {"--sanitize"}).status, 0);
}

TEST_F(Student, CannotAvoidSanitizersThatAContestRequires) {
  write_all("class", {{"ann.c", science()}, {"bo.c", overrun}});
  scratch.copy(builtin("wonders-recursion"), "class/cy.so");
  write_contest("sanitize = true");
  const Finished run = grade();
  EXPECT_THAT(run.out,
              testing::AllOf(HasSubstr("ann,,100,"), HasSubstr("bo,,0,"), HasSubstr("cy,,0,")))
      << run.err;
}

TEST_F(Student, GetsAStarterThatKeepsMacTechsRules) {
  for (const auto& each : fs::directory_iterator(PB_SOURCE_DIR "/challenges")) {
    const fs::path& folder = each.path();
    if (!fs::exists(folder / "challenge.toml")) continue;
    const std::string name = folder.filename();
    const Words options{"--challenge", name, "--rules", "mactech", scratch.path(name)};
    EXPECT_THAT(bench(Words{"new"} + options).out, HasSubstr("--rules mactech"));
    const Finished run = bench(options + Words{"--check"});
    EXPECT_EQ(run.status, 0) << run.out;
  }
  EXPECT_EQ(bench({"new", "--challenge", "cube", "--rules", "mactech", "--lang", "rust",
                   scratch.path("rust")})
                .status,
            2);
}

TEST_F(Student, CanProfileSourceUnderValgrind) {
  if (PB_SANITIZED) GTEST_SKIP() << "valgrind cannot run a program that has AddressSanitizer";
  const Finished run =
      shell("valgrind -q " + bench_program() + " profile --challenge wonders --puzzle '1 2 3 4' " +
            scratch.write("a.c", overrun));
  EXPECT_THAT(run.out, HasSubstr("1 case passed")) << run.err;
  EXPECT_THAT(run.err, HasSubstr("ScoreScience (a.c:4)"));
}

TEST_F(Student, HasTheCachePrunedOfWhatIsLongUnused) {
  const std::string cache = scratch.path("cache");
  const auto compile = [&](const std::string& statement) {
    EXPECT_EQ(shell("XDG_CACHE_HOME=" + cache + " " + bench_program() +
                    " --challenge wonders --check " + scratch.write("a.c", science(statement)))
                  .status,
              0);
    return shell("find " + cache + " -mindepth 3 -maxdepth 3 -not -name '.*' | sort").out;
  };
  const std::string first = compile("");
  ASSERT_THAT(first, Not(IsEmpty()));
  EXPECT_GT(compile("g += 0").size(), first.size());
  shell("find " + cache + " -exec touch -d '40 days ago' {} +");
  EXPECT_EQ(compile(""), first);
}

}  // namespace
}  // namespace pb::test
