// `bench challenge verify` finds what would let a wrong entry win.

#include "harness/packages.hpp"

namespace pb::test {
namespace {

class Verify : public NewPackage {
 protected:
  // It compares items from `first` up to `end`, which may use `count`.
  void add_checker(const std::string& first, const std::string& end) const {
    append("referee.c",
           "void RefereeCheck(const PbCase* c, const PbAnswer* a, PbReport* r) {\n"
           "  const int32_t* given = PbGetOutput(a, \"maxima\");\n"
           "  const int32_t* right = PbGetOutput(PbGetReferenceAnswer(c), \"maxima\");\n"
           "  const size_t count = PbGetCount(c, \"maxima\");\n"
           "  for (size_t i = " +
               first + "; i < " + end +
               "; ++i) if (given[i] != right[i]) PbRefuse(r, \"%zu\", i);\n}\n");
  }

  void expect_failure(const Words& causes) const {
    const Finished run = verify();
    EXPECT_EQ(run.status, 1) << run.out << run.err;
    for (const std::string& cause : causes)
      EXPECT_THAT(run.out, testing::ContainsRegex("FAILED[^\n]*" + cause));
  }
};

TEST_F(Verify, PassesASoundCheckerAndEntriesThatGetTheirVerdicts) {
  add_checker("0", "count");
  static_cast<void>(entry_with("task/entries/pass/same.c", ""));
  static_cast<void>(entry_with("task/entries/wrong-answer/lazy.c", "if (n > 1000) return"));
  static_cast<void>(entry_with("task/entries/crash/folder/entry.c", "abort()"));
  write("entries/compile-error/typo.c", "int int;");
  const Finished run = verify();
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("lazy.c: wrong-answer"), HasSubstr("folder: crash"),
                                      HasSubstr("task is sound")));
}

TEST_F(Verify, NamesEachEntryThatGetsAnotherVerdict) {
  static_cast<void>(entry_with("task/entries/pass/lazy.c", "return"));
  static_cast<void>(entry_with("task/entries/wrong-answer/right.c", ""));
  write("starter/entry.c", "int int;");
  expect_failure({"lazy.c: it gets wrong-answer, and not pass",
                  "right.c: it gets pass, and not wrong-answer", "entry.c: it gets compile-error"});
  write("entries/wrong_answer/a.c", "");
  const Finished run = verify();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("Did you mean wrong-answer?"));
}

TEST_F(Verify, FindsAGeneratorThatDoesNotGoByItsSeed) {
  edit("referee.c", "PbBetween(random, -1000000, 1000000)", "({ int rand(void); rand(); })");
  expect_failure({"the same seed gave other cases"});
}

TEST_F(Verify, FindsAGeneratorThatIgnoresItsSeed) {
  edit("referee.c", "PbBetween(random, -1000000, 1000000)", "(i * 7919 % 1000)");
  expect_failure(
      {"another seed gave the same cases", "remembers its answers", "one constant answer"});
}

TEST_F(Verify, FindsTooFewCases) {
  edit("referee.c", "  make_case(c, random, PbParameter",
       "  const PbStream few = {PbBelow(random, 50)};\n  *random = PbRandomOf(few, 0);\n  "
       "make_case(c, random, PbParameter");
  expect_failure({"of the family narrow in a round are different"});
}

TEST_F(Verify, FindsAFamilyWhoseAnswerIsAlwaysTheSame) {
  edit("referee.c", "-1000000, 1000000", "0, 3");
  expect_failure({"one constant answer .* family wide"});
  EXPECT_THAT(verify().out, Not(HasSubstr("family narrow")));
}

TEST_F(Verify, FindsACheckerThatTakesAnything) {
  add_checker("0", "0");
  expect_failure({"an empty answer", "an answer of junk", "an answer of zeros",
                  "the answer to the previous case"});
}

TEST_F(Verify, FindsACheckerThatMissesOneItem) {
  add_checker("0", "count - 1");
  expect_failure({"the last item of maxima slightly changed"});
  EXPECT_THAT(verify().out, HasSubstr("task has 1 problem."));
}

class BuiltInPackage : public testing::TestWithParam<const char*> {};

TEST_P(BuiltInPackage, IsSound) {
  const Finished run = bench({"challenge", "verify", GetParam()});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

// The others take from ten seconds to over a minute each.
INSTANTIATE_TEST_SUITE_P(, BuiltInPackage, testing::Values("spiral", "wonders", "arrangements"),
                         [](const auto& name) { return name.param; });

}  // namespace
}  // namespace pb::test
