// A mistake in a package is the package's, with its file and line, and never an entry's.

#include "harness/packages.hpp"

namespace pb::test {
namespace {

struct Slip {
  std::string name;
  std::string file;
  std::string before;
  std::string after;
  std::string place;
  std::string cause;
};

void PrintTo(const Slip& slip, std::ostream* out) { *out << slip.name; }

const std::string generator = "  make_case(c, random, PbParameter";
const std::string last_function = "/* Cases that are only checked.";

// Each stays on one line, so that the lines after it keep their numbers.
Slip in_generator(const std::string& name, const std::string& code, const std::string& cause) {
  return {name, "referee.c", generator, code + ";" + generator, "referee.c:13", cause};
}

Slip in_checker(const std::string& name, const std::string& code, const std::string& cause) {
  return {name,
          "referee.c",
          last_function,
          "void RefereeCheck(const PbCase* c, const PbAnswer* a, PbReport* r) { " + code + "; } " +
              last_function,
          "referee.c:16",
          cause};
}

const std::vector<Slip> slips{
    {"bad_key", "challenge.toml", "functions", "fucntions", "challenge.toml:2",
     "Did you mean functions?"},
    {"not_toml", "challenge.toml", "\"mixed\"", "mixed", "challenge.toml:5", "this is not TOML"},
    {"one_bracket", "challenge.toml", "[[suite]]", "[suite]", "challenge.toml:4", "two brackets"},
    {"odd_suite_name", "challenge.toml", "\"mixed\"", "\"a; b\"", "challenge.toml:5",
     "ASCII letters"},
    {"quoted_parameter", "challenge.toml", "width = 8", "width = '8'", "challenge.toml:7",
     "with no quotes"},
    {"family_twice", "challenge.toml", "\"wide\"", "\"narrow\"", "challenge.toml:8",
     "listed twice"},
    {"newer_abi", "challenge.toml", "summary", "abi = 2\nnovelty", "challenge.toml:1", "upgrade"},
    {"misspelt_secret", "challenge.toml", "summary", "secret = ['hiden']\nsummary",
     "challenge.toml:1", "no file or folder 'hiden'"},
    {"outside_entry", "challenge.toml", "summary", "builtins = ['/bin/sh']\nsummary",
     "challenge.toml:1", "no file or folder"},
    {"other_function", "challenge.toml", "\"WindowMaxima\"", "\"Maxima\"", "task",
     "does not export Maxima"},
    {"missing_parameter", "challenge.toml", ", width = 200", "", "referee.c:13",
     "the family 'wide' has no parameter 'width'"},
    {"compile_error", "referee.c", "PbAddOutput(", "PbAddOutptu(", "referee.c:8:", "PbAddOutptu"},
    {"driver_compile_error", "driver.c", "return 0;", "return 0", "driver.c:9:", "error"},
    {"reference_compile_error", "reference.c", "maxima[i] = values[i];", "maxima[i] = value;",
     "reference.c:6:", "value"},
    {"overfilled_input", "referee.c", "i < n;", "i <= n;", "referee.c:6",
     "wrote past the end of 'values'"},
    {"negative_length", "referee.c", "n - width + 1", "width - n", "referee.c:8",
     "cannot have -1992 items"},
    {"short_output", "referee.c", "n - width + 1", "n - width",
     "reference.c:", "the reference died of SIGSEGV"},
    {"driver_crash", "driver.c", "  return 0;", "  return *(volatile int*)0;", "driver.c:9",
     "SIGSEGV"},
    {"reference_hang", "reference.c", "j = i + 1; j < i + width; ++j",
     "j = i + 1; j < i + width; __sync_synchronize()", "reference.c:", "took more than 0.5 s"},
    in_generator("generator_crash", "*(volatile int*)0 = 1", "RefereeGenerate died of SIGSEGV"),
    in_generator("generator_hang", "for (;;) __sync_synchronize()",
                 "RefereeGenerate took more than 0.5 s"),
    in_generator("generator_exit", "__builtin_exit(3)", "RefereeGenerate called exit(3)"),
    in_generator("generator_socket", "int socket(int, int, int); socket(1, 1, 0)",
                 "the system call socket"),
    in_generator("generator_fork", "int fork(void); fork()", "a new thread or process"),
    in_checker("checker_crash", "if (PbGetInteger(c, \"n\") == 7) __builtin_trap()",
               "RefereeCheck died of SIG"),
    in_checker("checker_hang", "while (PbGetInteger(c, \"n\") == 7) {}",
               "RefereeCheck took more than 0.5 s"),
    in_checker("wrong_name", "PbGetOutput(a, \"minima\")", "no argument called 'minima'"),
    in_checker("checker_refuses_right_answers",
               "if (PbGetInteger(c, \"n\") == 7) PbRefuse(r, \"no sevens\")",
               "own reference: no sevens"),
};

class Slips : public NewPackage, public testing::WithParamInterface<Slip> {};

TEST_P(Slips, AreThePackagesWithTheirPlace) {
  const Slip& slip = GetParam();
  edit(slip.file, slip.before, slip.after);
  if (slip.name.ends_with("hang")) append("challenge.toml", "[limits]\nreferee = 0.5\n");
  const Finished run = bench({"--challenge", folder, "--check", entry_with("sound.c", "")});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, IsEmpty());
  const std::string first_line = run.err.substr(0, run.err.find('\n'));
  EXPECT_THAT(first_line, testing::AllOf(HasSubstr("mistake in the challenge: " + folder),
                                         HasSubstr(slip.place), HasSubstr(slip.cause)));
}

INSTANTIATE_TEST_SUITE_P(, Slips, testing::ValuesIn(slips),
                         [](const auto& slip) { return slip.param.name; });

using Mistakes = NewPackage;

TEST_F(Mistakes, ADriverThatCrashesBesideAnEntryIsNotHeldAgainstIt) {
  append("referee.c", "void RefereeCheck(const PbCase* c, const PbAnswer* a, PbReport* r) {}\n");
  edit("driver.c", "  return 0;", "  return PbInteger(call, 0) == 7 ? *(volatile int*)0 : 0;");
  const Finished run = bench({"--challenge", folder, "--check", entry_with("sound.c", "")});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("driver.c:9"));
}

TEST_F(Mistakes, AnExceptionIsReportedWhereItWasThrown) {
  fs::remove(folder + "/referee.c");
  write("referee.cpp",
        "#include <puzzlebench/referee.h>\n#include <stdexcept>\n"
        "void RefereeGenerate(PbCase*, PbRandom*) {\n  throw std::logic_error(\"oops\");\n}\n");
  const Finished run = verify();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("referee.cpp:4"), HasSubstr("oops")));
}

TEST_F(Mistakes, ARefereeThatTalksNonsenseDoesNotUpsetTheJudge) {
  const std::string original = read(folder + "/referee.c");
  for (const char* words : {"-1, -1", "8, 0", "16, 0x7fffffffffffff00"}) {
    write("referee.c", original);
    edit("referee.c", generator,
         "long write(int, const void*, unsigned long), junk[3] = {" + std::string(words) +
             "};"
             "write(3, junk, junk[0] < 0 ? 24 : junk[0] + 8); for (;;) {}" +
             generator);
    const Finished run = verify();
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_THAT(run.err, HasSubstr("sent an invalid reply")) << words;
  }
}

TEST_F(Mistakes, ASettingCannotTakeTheNameOfAnOption) {
  append("challenge.toml", "[[setting]]\nname = 'svg'\nhelp = 'x'\n");
  EXPECT_THAT(verify().err, HasSubstr("cannot be called svg"));
}

}  // namespace
}  // namespace pb::test
