#include <map>

#include "harness/bench.hpp"
#include "rules/mactech.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

const std::string lawful = R"(#include <puzzlebench/wonders.h>
static long best(long a, long b, long c, long j) {
  long least = a < b ? a : b, most = 0, score;
  int i;
  if (c < least) least = c;
  if (j == 0) return a * a + b * b + c * c + 7 * least;
  for (i = 0; i < 3; ++i) {
    score = best(a + !i, b + (i & 1), c + i / 2, j - 1);
    if (score > most) most = score;
  }
  return most;
}
PB_EXPORT int64_t ScoreScience(int32_t a, int32_t b,
                               int32_t c, int32_t j) {
  return (a | b | c | j) < 0 ? -1 : best(a, b, c, j);
}
)";

Words violations_in(const std::string& text) {
  Words found;
  for (const mactech::Violation& each : mactech::in_text("f.c", text))
    found.push_back(std::to_string(each.line) + ": " + each.what);
  return found;
}

TEST(MactechText, CommentsAndStringsRaiseNoAlarm) {
  for (const char* text :
       {"/* asm(\"nop\") __asm__ // __builtin_clz */", "char* s = \"http://x asm(\\\" __asm__\";",
        "char c = '\"'; char* s = \"//\";", "char c = '\\''; /* \" */ char* s = \"// asm {\";",
        "char* s = \"one \\\n// two\";", "int asm, plasma(); int f() { return asm + 1; }",
        "#if 0\nit's asm { here }\n#if 1\n#endif\n// so\n#endif\n", "#include <a//b.h>",
        "#ifndef __ENTRY_H__\n#ifdef __cplusplus\n", "int a = 6 /**/ / 2, b = 4 / /**/ 2;"}) {
    EXPECT_THAT(violations_in(text), IsEmpty()) << text;
  }
}

TEST(MactechText, FindsEachViolationOnItsLine) {
  EXPECT_THAT(
      violations_in("/* a\nb */ asm { move.l d0,d1 }\nx; // it's\n__as\\\nm__(\"\");\n"
                    "#if 0\n#else\nasm volatile(\"\");\n#endif\n#pragma GCC optimize(3)\n"
                    "__builtin_clz(1); // again"),
      ElementsAre("2: assembly is not allowed", "3: not ANSI C: a // comment",
                  "4: assembly is not allowed", "8: assembly is not allowed",
                  HasSubstr("10: not ANSI C: #pragma GCC"),
                  HasSubstr("11: not ANSI C: __builtin_clz"), HasSubstr("11: not ANSI C: a //")));
}

TEST(MactechText, CountsColumnsAsAnEditorShowsThem) {
  const auto comment = [](const std::string& start, std::size_t rest) {
    return start + "/*" + std::string(rest - 4, '-') + "*/";
  };
  EXPECT_THAT(violations_in(comment("", 60) + "   \n" + comment("x\t\t", 52) + "\n" +
                            comment("\"é\x8e\"", 56) + "\n" + comment("\ufeff", 60)),
              IsEmpty());
  EXPECT_THAT(violations_in("\n" + comment("\t", 57)),
              ElementsAre("2: the line has 61 columns, and the limit is 60"));
}

class Rules : public testing::Test {
 protected:
  Rules() { setenv("XDG_CACHE_HOME", cache.path().c_str(), 1); }

  [[nodiscard]] Judged checked(const Words& options = {"--rules", "mactech"}) const {
    return judge("wonders", Words{"--check", "--submissions", scratch.path("all")} + options);
  }

  Scratch cache;
  Scratch scratch;
};

TEST_F(Rules, LetAnsiCPass) {
  scratch.write("all/plain.c", lawful);
  scratch.write("all/mac.c", replaced(lawful, "\n", "\r"));
  scratch.write("all/old.c", lawful +
                                 "twice(n) int n; { return 2 * n; }\n"
                                 "main() { printf(\"%d\", twice(1)); }\n");
  scratch.write("all/library.c",
                "#include <assert.h>\n#include <ctype.h>\n#include <math.h>\n#include <stdarg.h>\n"
                "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
                "#ifdef THINK_C\n#include <Memory.h>\n#endif\n" +
                    lawful +
                    "int f(int n, ...) {\n  va_list v; va_start(v, n); assert(n);\n"
                    "  return tolower(va_arg(v, int)) < HUGE_VAL; }\n");
  bench({"new", "--challenge", "wonders", scratch.path("all/starter")});
  scratch.write("all/starter/entry.c", lawful);
  const Judged run = checked();
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.record["rules"], "mactech");
}

TEST_F(Rules, ListEachViolationWithItsFileAndLine) {
  scratch.write("all/many/a.c", "#include \"sub/b.h\"\n#include <unistd.h>\n" + lawful);
  scratch.write("all/many/sub/b.h", "long long big;\n#include \"t.def\"\n");
  scratch.write("all/many/sub/t.def", "/*" + std::string(70, ' ') + "*/\n");
  scratch.write("all/many/c.c", "void f(void) { // one\n  int a;\n  a = 1; // two\n  int b;\n}\n");
  const Judged run = checked();
  const Json& entry = run.entry("many");
  EXPECT_EQ(entry["verdict"], "rule-violation");
  EXPECT_EQ(entry["detail"], "a.c:2: not ANSI C: the standard has no unistd.h (and 5 more)");
  const std::string happened = entry["failure"]["happened"];
  using testing::StartsWith;
  EXPECT_THAT(split(happened, '\n'),
              ElementsAre(StartsWith("a.c:2: "), "c.c:1: not ANSI C: a // comment",
                          "c.c:3: not ANSI C: a // comment", StartsWith("c.c:4: not ANSI C: "),
                          StartsWith("sub/b.h:1: not ANSI C: "),
                          StartsWith("sub/t.def:1: the line has 74 columns")));
  EXPECT_THAT(shell(entry["failure"]["reproduce"]).out, HasSubstr("many: rule-violation"));
}

TEST_F(Rules, TellAViolationFromAMistake) {
  scratch.write("all/c99.c", "void f(void) { for (int i = 0; i;); }\n" + lawful);
  scratch.write("all/pasted.c",
                "#define J(a, b) a##b\nvoid f(void) { J(__as, m__)(\"\"); }\n" + lawful);
  scratch.write("all/think.c", "void f(void) { asm { nop } }\n" + lawful);
  scratch.write("all/cpp.cpp", lawful);
  scratch.write("all/rust.rs", "");
  scratch.write("all/helped/a.c", lawful);
  scratch.write("all/helped/fast.S", "");
  scratch.copy(builtin("wonders-closed-form"), "all/binary.so");
  scratch.write("all/typo.c", lawful + "int f(void) { return 1 +; }\n");
  // A library that was compiled without the rules must not pass under them.
  EXPECT_EQ(checked({}).entry("c99")["verdict"], "pass");

  const Judged run = checked();
  for (const auto& [name, detail] :
       std::map<std::string, std::string>{{"c99", "c99.c:1: not ANSI C"},
                                          {"pasted", "pasted.c:2: assembly"},
                                          {"think", "think.c:1: assembly"},
                                          {"cpp", "cpp.cpp:1: not ANSI C: it is C++"},
                                          {"rust", "it is Rust"},
                                          {"helped", "fast.S:1: assembly"},
                                          {"binary", "not source code"}}) {
    EXPECT_EQ(run.entry(name)["verdict"], "rule-violation") << name;
    EXPECT_THAT(run.entry(name)["detail"], HasSubstr(detail));
  }
  EXPECT_EQ(run.entry("typo")["verdict"], "compile-error");
}

TEST_F(Rules, SpareTheBuiltInsAndTheReference) {
  const Judged run =
      judge("cube", {"--check", "--rules", "mactech", "--reference",
                     scratch.copy(builtin("cube-layers"), "yardstick.so"), "cube-chain",
                     ("own=" PB_SOURCE_DIR "/reference_entries/cube/layers/layers.c")});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.names().size(), 3);
  EXPECT_THAT(bench({"--challenge", "cube", "--rules", "ioccc"}).err, HasSubstr("takes mactech"));
}

TEST_F(Rules, AnOrganisersFlagsFollowThePublishedOnes) {
  scratch.write("all/a.c", "#if !OWN || !__OPTIMIZE_SIZE__\n#error no flags\n#endif\n" + lawful);
  EXPECT_EQ(checked({}).entry("a")["verdict"], "compile-error");
  const Judged run = checked({"--c-flags", "-DOWN -Os"});
  EXPECT_EQ(run.entry("a")["verdict"], "pass") << run.out;
  EXPECT_EQ(run.record["compile_flags"]["c"], "-DOWN -Os");
  const Json failure = checked({"--c-flags=-DOWN"}).entry("a")["failure"];
  EXPECT_THAT(failure["reproduce"], HasSubstr(" --c-flags=-DOWN "));
}

}  // namespace
}  // namespace pb::test
