// The parts of referee.h that neither the template nor the built-in challenges use.

#include "harness/challenges.hpp"

namespace pb::test {
namespace {

// double Scale(n, factor, values, work) multiplies the values in place, and returns their sum.
class RealTask : public testing::Test {
 protected:
  void SetUp() override {
    scratch.write("scale/challenge.toml", R"(functions = "Scale"
[tolerance]
relative = 1e-4
[[setting]]
name = "length"
help = "how many values"
default = 20
min = 1
max = 99
[[figure]]
key = "sum"
label = "Sum <b>"
unit = "kg"
)");
    scratch.write("scale/include/scale.h",
                  "#include <puzzlebench/entry.h>\nPB_EXPORT double Scale(int n, float factor, "
                  "float* values, double* work);\n");
    scratch.write("scale/driver.cpp",
                  "#include <puzzlebench/driver.hpp>\n#include <scale.h>\nPB_DRIVE(Scale)\n");
    scratch.write("scale/referee.c", R"(#include <puzzlebench/referee.h>
#include <stdlib.h>
void RefereeGenerate(PbCase* c, PbRandom* random) {
  const int n = atoi(PbSetting("length"));
  PbAddInteger(c, "n", n);
  PbAddReal(c, "factor", 2 + PbUniform(random));
  float* values = PbAddInOut(c, "values", PB_FLOAT, n);
  for (int i = 0; i < n; ++i) values[i] = 1 + PbUniform(random);
  PbAddScratch(c, "work", PB_DOUBLE, 3);
  PbReturnsReal(c);
}
)");
    static_cast<void>(entry("scale/reference.c", "values[i] *= factor", "sum"));
  }

  [[nodiscard]] std::string entry(const std::string& name, const std::string& step,
                                  const std::string& result) const {
    return scratch.write(
        name,
        "#include <scale.h>\ndouble Scale(int n, float factor, float* values, double* work) {\n"
        "  double sum = 0;\n  for (int i = 0; i < n; ++i) sum += " +
            step + ";\n  return " + result + ";\n}\n");
  }

  const Scratch scratch;
  const std::string folder = scratch.path("scale");
};

TEST_F(RealTask, RealsAreComparedWithinTheToleranceAndNanIsRefused) {
  const Judged run =
      judge(folder, {"--check", entry("near.c", "values[i] *= factor * 1.00001f", "work[2] = sum"),
                     entry("far.c", "values[i] *= factor * 1.001f", "sum"),
                     entry("nan.c", "values[i] *= factor", "0.0 / 0.0"),
                     entry("untouched.c", "values[i] * factor", "sum"),
                     entry("overruns.c", "values[i] *= factor", "values[n] = sum")});
  EXPECT_EQ(run.entry("near")["verdict"], "pass");
  EXPECT_THAT(run.entry("far")["failure"]["expected"], HasSubstr("0.0001 relative"));
  EXPECT_THAT(run.entry("nan")["failure"]["happened"], HasSubstr("nan"));
  EXPECT_EQ(run.entry("untouched")["detail"], "wrote a wrong value in values");
  EXPECT_THAT(run.entry("overruns")["failure"]["happened"], HasSubstr("The buffer is 'values'"));
  EXPECT_EQ(bench({"challenge", "verify", folder}).status, 0);
  EXPECT_EQ(solved_one(folder, R"({"n": 2, "factor": 1.5, "values": [1, 3], "work": 3})")["result"],
            6.0);
  EXPECT_EQ(solved_one(folder,
                       "```\n// mine\n"
                       R"({"n": 2.0, "factor": "1.5", "values": [1, "3"], "work": 3})")["result"],
            6.0);
}

TEST_F(RealTask, ASettingAndAFigureReachEveryReport) {
  scratch.write("scale/referee.c", read(folder + "/referee.c") + R"(
void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  if (PbGetRealResult(answer) > 1e9) PbRefuse(report, "too much");
  PbSetFigure(report, "sum", 100 * PbGetInteger(c, "n"));
})");
  const Judged run = judge(folder, {"--rounds", "2", "--length", "7", "--report",
                                    scratch.path("r.csv"), "--report", scratch.path("r.html")});
  EXPECT_EQ(run.entry("reference")["figures"], Json({{"sum", 700}}));
  EXPECT_EQ(run.entry("reference")["moves_per_case"], nullptr);
  EXPECT_THAT(run.out, HasSubstr("Sum <b> (kg)"));
  EXPECT_THAT(read(scratch.path("r.csv")),
              testing::AllOf(HasSubstr("figure sum"), HasSubstr(",700.0")));
  EXPECT_THAT(read(scratch.path("r.html")),
              testing::AllOf(HasSubstr("Sum &lt;b&gt; (kg)"), Not(HasSubstr("Sum <b>"))));
  EXPECT_THAT(bench({"--challenge", folder, "--length", "100"}).err, HasSubstr("from 1 to 99"));

  const std::string contest =
      scratch.write("contest.toml", "challenges = 'scale'\nrounds = 1\n[settings]\nlength = 3\n");
  EXPECT_EQ(Json::parse(bench({"--contest", contest, entry("ann.c", "values[i] *= factor", "sum"),
                               "--report", "json=-"})
                            .out)["boards"][0]["entries"][0]["figures"]["sum"],
            300);
  // A baseline that was made under another setting measured something else.
  EXPECT_NE(run.board()["workload"], judge(folder, {"--check"}).board()["workload"]);
}

TEST_F(RealTask, AVerifiedCheckerRefusesNan) {
  scratch.write("scale/referee.c", read(folder + "/referee.c") + R"(
void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  const float *given = PbGetOutput(answer, "values"), *start = PbGetInput(c, "values");
  for (size_t i = 0; i < PbGetCount(c, "values"); ++i)
    if (__builtin_fabs(given[i] - start[i] * PbGetReal(c, "factor")) > 1e-4) PbRefuse(report, "wrong");
})");
  EXPECT_THAT(bench({"challenge", "verify", folder}).out,
              testing::AllOf(HasSubstr("accepted an answer with NaN as the first item of values"),
                             HasSubstr("its result slightly changed")));
}

}  // namespace
}  // namespace pb::test
