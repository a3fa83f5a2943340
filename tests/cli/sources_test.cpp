// Source code, folders of submissions, and starters.

#include <csignal>

#include "harness/challenges.hpp"
#include "package/registry.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

// A wonders entry, in two parts so that a test can put something between or beside them.
const std::string helper = R"(
static long best(long a, long b, long c, long jokers) {
  long least = a < b ? (a < c ? a : c) : (b < c ? b : c), x, y, z;
  if (jokers == 0) return a * a + b * b + c * c + 7 * least;
  x = best(a + 1, b, c, jokers - 1), y = best(a, b + 1, c, jokers - 1), z = best(a, b, c + 1, jokers - 1);
  return x > y ? (x > z ? x : z) : (y > z ? y : z);
}
)";

std::string entry_with(const std::string& before, const std::string& answer = "best(a, b, c, j)") {
  return "#include <puzzlebench/wonders.h>\n" + helper + before +
         "\nint64_t ScoreScience(int32_t a, int32_t b, int32_t c, int32_t j) {\n"
         "  return (a | b | c | j) < 0 ? -1 : " +
         answer + ";\n}\n";
}

const std::string good = entry_with("");

class Sources : public testing::Test {
 protected:
  Sources() { setenv("XDG_CACHE_HOME", cache.path().c_str(), 1); }

  Json checked(const std::string& path, const Words& options = {}) const {
    return judge("wonders", Words{"--check", scratch.path(path)} + options)
        .board()["entries"]
        .at(0);
  }

  [[nodiscard]] std::ptrdiff_t count_in(const std::string& folder) const {
    std::error_code none;
    return std::distance(fs::directory_iterator(cache.path("puzzlebench/" + folder), none), {});
  }

  Scratch cache;
  Scratch scratch;
};

TEST_F(Sources, CompileAsPeopleWriteThem) {
  scratch.write("all/kr.c", helper +
                                "long ScoreScience(a, b, c, j) int a, b, c, j; {\n"
                                "  return bad(a | b | c | j) ? -1 : best(a, b, c, j); }\n"
                                "bad(n) { return n < 0; }\n");
  scratch.write("all/MAC.C",
                replaced("/* caf\216 \322quoted\323 */\n// \xa5 line\n" + good, "\n", "\r"));
  scratch.write("all/with-main.c",
                good + "int main() { InitGraf(); return ScoreScience(1, 2, 3, 4); }");
  scratch.write("all/step.c",
                entry_with("long step(long n) { return n; }", "step(best(a, b, c, j))"));
  scratch.write("all/log.c",
                entry_with("#include <math.h>", "best(a, b, c, j) + (log(j + 1.5) < 0)"));
  scratch.write("all/vectors.c", entry_with(R"(
#ifdef __x86_64__
#include <immintrin.h>
#endif
static int same(int n) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return _mm256_extract_epi32(_mm256_abs_epi32(_mm256_set1_epi32(n)), 7);
#endif
  return n;
})",
                                            "best(a, b, c, same(j))"));
  scratch.write("all/plus.cpp",
                entry_with("#include <vector>", "std::vector{best(a, b, c, j)}.at(0)"));
  std::string wide = "\xff\xfe";
  for (const char c : good) wide += {c, '\0'};
  scratch.write("all/notepad.c", wide);

  scratch.write("all/nested/src/score.c",
                entry_with("#include <time.h>\n#include \"one.h\"", "one() * best(a, b, c, j)"));
  scratch.write("all/nested/src/util/one.c", "#include \"part.c\"\nint main() {}");
  scratch.write("all/nested/src/util/part.c", "int one(void) { return 1; }");
  scratch.write("all/nested/demo.cpp", "int main() {}");
  scratch.write("all/nested/include/one.h", "int one(void);");
  scratch.write("all/nested/build/CMakeFiles/probe.c", "#error");
  scratch.write("all/nested/._score.c", "\5\26\7");
  scratch.write("all/stale/solution.c", good);
  scratch.copy(test_entry("wonders-greedy"), "all/stale/solution.so");
  scratch.write(
      "all/crate/src/lib.rs",
      "mod score;\r#[no_mangle] pub extern \"C\" fn ScoreScience(a: i32, b: i32, c: i32, j: i32) "
      "-> i64 {\r"
      "  if (a | b | c | j) < 0 { -1 } else { score::best([a.into(), b.into(), c.into()], j) } }");
  scratch.write("all/crate/src/score.rs",
                "pub fn best([a, b, c]: [i64; 3], j: i32) -> i64 {\n"
                "  if j == 0 { return a * a + b * b + c * c + 7 * a.min(b).min(c); }\n"
                "  [[a + 1, b, c], [a, b + 1, c], [a, b, c + 1]].map(|p| best(p, j - "
                "1)).into_iter().max().unwrap() }");

  const Judged run =
      judge("wonders", {"--check", "--sandbox", "strict", "--submissions", scratch.path("all")});
  EXPECT_EQ(run.names().size(), 11);
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST_F(Sources, AFailureHasTheCompilersWords) {
  scratch.write("typo.c", good + "int x = ;\n");
  const Json entry = checked("typo.c");
  EXPECT_EQ(entry["verdict"], "compile-error");
  EXPECT_THAT(entry["detail"], testing::StartsWith("typo.c:13:9: error: expected expression"));
  EXPECT_THAT(entry["failure"]["happened"], HasSubstr("int x = ;"));
  EXPECT_THAT(shell(entry["failure"]["reproduce"]).out, HasSubstr("typo: compile-error"));

  scratch.write("lost.c", entry_with("", "forgotten(a)"));
  EXPECT_THAT(checked("lost.c")["detail"], HasSubstr("undefined reference to `forgotten'"));
  scratch.write("two/a.c", good);
  scratch.write("two/b.c", good);
  EXPECT_THAT(checked("two")["detail"], HasSubstr("--submissions"));
}

TEST_F(Sources, ADamagedLibraryInTheCacheIsBuiltAgain) {
  scratch.write("mine.c", good);
  const Json first = checked("mine.c");
  const fs::path folder = fs::directory_iterator(cache.path("puzzlebench/compiled"))->path();
  const std::string whole = read(folder / "entry.so");
  const std::string library = fs::relative(folder / "entry.so", cache.path());
  const std::string zeroed = whole.substr(0, 4096) + std::string(whole.size() - 4096, '\0');
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() / 2), zeroed}) {
    cache.write(library, damaged);
    EXPECT_EQ(checked("mine.c")["verdict"], "pass");
    EXPECT_EQ(read(folder / "entry.so"), whole);
  }
}

TEST_F(Sources, ANestedFunctionMayRunOnTheStack) {
  if (shell("cc --version").out.find("clang") != std::string::npos) GTEST_SKIP() << "GCC has them";
  scratch.write("nested.c",
                entry_with("static long call(long (*volatile f)(void)) { return f(); }",
                           "({ long inner(void) { return best(a, b, c, j); } call(inner); })"));
  EXPECT_EQ(checked("nested.c")["verdict"], "pass");
}

TEST_F(Sources, AreCachedByTheirContent) {
  scratch.write("mine.c", entry_with("#include \"bonus.h\"", "best(a, b, c, j) + BONUS"));
  scratch.write("bonus.h", "#define BONUS 0");
  const Json first = checked("mine.c");
  EXPECT_EQ(first["verdict"], "pass");
  const fs::path library =
      fs::directory_iterator(cache.path("puzzlebench/compiled"))->path() / "entry.so";
  const auto written = fs::last_write_time(library);
  EXPECT_EQ(checked("mine.c")["sha256"], first["sha256"]);
  EXPECT_EQ(fs::last_write_time(library), written);

  scratch.write("bonus.h", "#define BONUS 1");
  EXPECT_EQ(checked("mine.c")["verdict"], "wrong-answer");
  EXPECT_EQ(count_in("compiled"), 2);
  EXPECT_EQ(count_in("work"), 0);
  EXPECT_EQ(solved_one("wonders", "0 0 0 3", {"--entry", scratch.write("good.c", good)})["score"],
            10);
}

TEST_F(Sources, TheCompilerReadsNothingElse) {
  const std::string secret = scratch.write("secret.h", "#error hunter2");
  scratch.write("class/includes.c", "#include \"" + secret + "\"\n" + good);
  scratch.write("class/embeds.c", good + "__asm__(\".incbin \\\"" + secret + "\\\"\");");
  scratch.write("class/includes-rust.rs", "compile_error!(include_str!(\"" + secret + "\"));");
  scratch.write("class/rival/solution.h", good);
  scratch.write("class/copies.c", "#include \"rival/solution.h\"");
  scratch.write("class/links/solution.c", "#include \"borrowed.h\"\n" + good);
  fs::create_symlink(secret, scratch.path("class/links/borrowed.h"));
  const Words arguments{"--check", "--submissions", scratch.path("class"), "--sandbox"};

  const Judged run = judge("wonders", arguments + Words{"strict"});
  for (const char* name : {"includes", "embeds", "includes-rust", "copies", "links"}) {
    EXPECT_EQ(run.entry(name)["verdict"], "compile-error") << name;
  }
  EXPECT_THAT(run.out, Not(HasSubstr("hunter2")));
  const Judged open = judge("wonders", arguments + Words{"off"});
  EXPECT_THAT(open.entry("includes")["detail"], HasSubstr("hunter2"));
  EXPECT_EQ(open.entry("embeds")["verdict"], "pass");
}

// The preprocessor doubles its work 40 times, in little memory.
std::string endless(const std::string& name) {
  const std::string again = "#include <" + name + ">\n";
  return "#if __INCLUDE_LEVEL__ < 40\n" + again + again + "#endif\n";
}

TEST_F(Sources, CompilingHasATimeLimit) {
  scratch.write("slow.c", endless("slow.c"));
  EXPECT_THAT(checked("slow.c", {"--setup-limit", "0.3"})["detail"],
              HasSubstr("took more than 0.3 s"));
  EXPECT_EQ(count_in("work"), 0);
}

TEST_F(Sources, NoCompilerOutlivesTheJudge) {
  const std::string name = fs::path(scratch.path()).parent_path().filename().string() + ".c";
  Process bench({bench_program(), "--challenge", "wonders", scratch.write(name, endless(name))});
  // The judge, the helper, the driver and the compiler proper.
  ASSERT_TRUE(eventually([&] { return processes_with(name) >= 3; }));
  kill(bench.pid(), SIGKILL);
  bench.wait();
  EXPECT_TRUE(eventually([&] { return processes_with(name) == 0 && count_in("work") == 0; }));
}

TEST_F(Sources, EveryChildOfSubmissionsGetsARowAndFeedback) {
  scratch.write("class/ann/solution.c", good);
  scratch.write("class/bo.smith/solution.c", entry_with("", "0"));
  scratch.write("class/Ann.c", good);
  scratch.write("class/cy.c", entry_with("", "PB_UNSUPPORTED"));
  fs::create_directory(scratch.path("class/dee"));
  scratch.copy(PB_SOURCE_DIR "/reference_entries/spiral/walk.c", "class/eve/solution.c");
  scratch.copy(builtin("wonders-recursion"), "class/flo/lib/solution.so");
  scratch.copy(builtin("spiral-walk"), "class/gus.so");
  scratch.write("class/hal.zip", "PK\3\4");
  scratch.write("class/.DS_Store", "");

  const Judged run = judge("wonders", {"--rounds", "2", "--submissions", scratch.path("class"),
                                       "--feedback", scratch.path("out")});
  const std::map<std::string, std::string> verdicts{
      {"ann", "pass"},       {"Ann", "pass"},       {"bo.smith", "wrong-answer"},
      {"cy", "unsupported"}, {"dee", "load-error"}, {"eve", "load-error"},
      {"flo", "pass"},       {"gus", "load-error"}, {"hal", "load-error"}};
  EXPECT_EQ(run.names().size(), verdicts.size() + 2);
  for (const auto& [name, verdict] : verdicts)
    EXPECT_EQ(run.entry(name)["verdict"], verdict) << name;
  EXPECT_THAT(run.entry("eve")["detail"], HasSubstr("another challenge: it has FillSpiral"));
  EXPECT_THAT(run.entry("dee")["detail"], HasSubstr("no source file"));

  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path("out")), {}), verdicts.size());
  EXPECT_THAT(read(scratch.path("out/ann~2.txt")), HasSubstr("place"));
  const std::string feedback = read(scratch.path("out/bo.smith.txt"));
  EXPECT_THAT(feedback, testing::AllOf(HasSubstr("scored too little"), HasSubstr("illegal: "),
                                       Not(HasSubstr("flo"))));
}

TEST_F(Sources, UnsupportedFailsARunOfSubmissionsOnly) {
  const std::string file = scratch.write("class/cy.c", entry_with("", "PB_UNSUPPORTED"));
  EXPECT_EQ(judge("wonders", {"--check", file}).status, 0);
  EXPECT_EQ(judge("wonders", {"--check", "--submissions", scratch.path("class")}).status, 1);
  EXPECT_EQ(bench({"--challenge", "wonders", "--submissions", scratch.path("none")}).status, 2);
}

TEST_F(Sources, NewOverwritesNothing) {
  scratch.write("mine/Makefile", "mine");
  const Finished run = bench({"new", "--challenge", "cube", scratch.path("mine")});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("Makefile already exists"));
  EXPECT_EQ(read(scratch.path("mine/Makefile")), "mine");
  EXPECT_FALSE(fs::exists(scratch.path("mine/entry.c")));
  EXPECT_EQ(bench({"new", "--challenge", "cube", "--lang", "go", scratch.path("other")}).status, 2);
}

class Starters : public Sources, public testing::WithParamInterface<const char*> {};

TEST_P(Starters, PassAsTheyStandAndBuild) {
  for (const Package* challenge : builtin_packages()) {
    const std::string& name = challenge->name();
    ASSERT_EQ(bench({"new", "--challenge", name, "--lang", GetParam(), scratch.path(name)}).status,
              0);
    EXPECT_THAT(read(scratch.path(name + "/README.md")), Not(HasSubstr("{challenge}")));
    const Judged run = judge(name, {"--check", scratch.path(name)});
    EXPECT_EQ(run.entry(name)["verdict"], "pass") << run.out;
  }
  const Finished made = shell("make -C " + scratch.path("wonders"));
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(checked("wonders/entry.so")["verdict"], "pass");
}

INSTANTIATE_TEST_SUITE_P(, Starters, testing::Values("c", "c++", "rust"));

}  // namespace
}  // namespace pb::test
