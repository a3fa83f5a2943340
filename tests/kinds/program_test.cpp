#include <csignal>
#include <thread>

#include "harness/examples.hpp"

namespace pb::test {
namespace {

class TopWords : public ExampleTest {
 protected:
  TopWords() : ExampleTest("top-words") { edit("challenge.toml", "default = 8", "default = 1"); }
};

TEST_F(TopWords, IsSound) { expect_sound(); }

TEST_F(TopWords, TheGateBreaksTheUsualShortcuts) {
  const auto variant = [&](const std::string& name, const std::string& before,
                           const std::string& after) {
    return scratch.write(name + ".c", changed("entries/pass/mapped.c", before, after));
  };
  const Judged run = judge(
      folder,
      {"--check",
       variant("reads-a-part", "text + input.st_size;",
               "text + (input.st_size > 500000 ? input.st_size * 99 / 100 : input.st_size);"),
       variant("compares-ends", "word->length <= 8 ||", "1 ||"),
       scratch.write(
           "reads-on.c",
           "#include <sys/mman.h>\n#define mmap(a, size, ...) mmap(a, size + 1, __VA_ARGS__)\n" +
               changed("entries/pass/mapped.c", "at < end && *at", "*at"))});
  EXPECT_EQ(run.entry("reads-a-part")["verdict"], "wrong-answer");
  EXPECT_EQ(run.entry("compares-ends")["verdict"], "wrong-answer");
  EXPECT_THAT(run.entry("reads-on")["detail"], HasSubstr("SIGBUS"));
}

// A program that prints the sum of the numbers in its input.
class SumProgram : public testing::Test {
 protected:
  void SetUp() override {
    manifest("");
    scratch.write("sum/referee.c", R"(#include <puzzlebench/referee.h>
#include <stdlib.h>
void RefereeGenerate(PbCase* c, PbRandom* random) {
  fputs("made\n", stderr);
  for (int i = 0; i < 20; ++i) fprintf(PbOpenInput(c), "%u\n", PbBelow(random, 1000));
}
)");
    static_cast<void>(
        program("sum/reference", "", R"(printf("sum %ld mean %.6f\n", sum, sum / 20.0))"));
  }

  void manifest(const std::string& more) const {
    scratch.write("sum/challenge.toml", "[program]\n" + more);
  }

  [[nodiscard]] std::string program(
      const std::string& name, const std::string& first,
      const std::string& last = R"(printf("sum %ld mean %.6f\n", sum, sum / 20.0))") const {
    return scratch.write(
        name + ".c",
        R"(#define _GNU_SOURCE
#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <unistd.h>
int main(int argc, char** argv) {
  )" + first +
            ";\n  long sum = 0;\n  for (long each; scanf(\"%ld\", &each) == 1;) sum += each;\n  " +
            last + ";\n  return 0;\n}\n");
  }

  const Scratch scratch;
  const std::string folder = scratch.path("sum");
};

TEST_F(SumProgram, TakesSourceAndExecutablesAndSaysWhatElseIsWrong) {
  const std::string source = program("c", "");
  const std::string rust = scratch.write("rust.rs", R"(use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let sum: i64 = text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!("sum {} mean {:.6}", sum, sum as f64 / 20.0);
})");
  ASSERT_EQ(shell("cd " + scratch.path() +
                  " && cc -o mailed c.c && chmod -x mailed && mkdir sent && cc -static -o "
                  "sent/static c.c && cc -shared -fPIC -o library.so c.c")
                .status,
            0);
  const Judged run =
      judge(folder, {"--rounds", "2", source, rust, scratch.path("mailed"), scratch.path("sent"),
                     scratch.path("library.so"), scratch.write("no-main.c", "int x;")});
  for (const char* name : {"c", "rust", "mailed", "static", "reference"})
    EXPECT_EQ(run.entry(name)["samples"].size(), 2) << name << run.out;
  // Alone, it is also its own control, and so runs twice at once.
  EXPECT_EQ(judge(folder, {"--rounds", "2", "--no-builtins", scratch.path("mailed")})
                .entry("mailed")["verdict"],
            "pass");
  EXPECT_THAT(run.entry("library")["detail"], HasSubstr("a shared library, not a program"));
  EXPECT_THAT(run.entry("no-main")["detail"], HasSubstr("undefined reference to `main'"));
}

TEST_F(SumProgram, EachFaultGetsItsVerdict) {
  manifest("[limits]\noutput = 1\nmemory = 64\ntime = 1.5\n");
  const std::map<std::string, std::pair<std::string, std::string>> faults{
      {"fails", {"return 3", "exit status 3"}},
      {"asserts", {"assert(argc == 9)", "SIGABRT"}},
      {"hangs", {"pause()", "more than 1.5 s"}},
      {"floods", {"for (;;) puts(\"more\")", "printed more than 1.00 MiB"}},
      {"hoards",
       {"for (char* volatile p;;) memset(p = malloc(1 << 20), 1, 1 << 20), p[9] += p[8]",
        "memory limit of 64.0 MiB"}},
      {"forks", {"fork()", "may not"}},
      {"threads",
       {"pthread_t t; pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 1 << "
        "16); pthread_create(&t, &a, (void*)pause, 0)",
        "may not"}},
      {"connects", {"socket(AF_UNIX, SOCK_STREAM, 0)", "may not"}},
      {"signals", {"kill(getppid(), 0)", "may not"}},
      {"shares", {"shmget(1234, 4096, 0)", "may not"}},
      {"quits", {"return 0", "printed a wrong answer"}}};
  Words arguments{"--check"};
  for (const auto& [name, fault] : faults) arguments.push_back(program(name, fault.first));
  const Judged run = judge(folder, arguments);
  for (const auto& [name, fault] : faults)
    EXPECT_THAT(run.entry(name)["detail"], HasSubstr(fault.second)) << name;
  EXPECT_THAT(shell(run.entry("quits")["failure"]["reproduce"]).out,
              HasSubstr("It printed nothing."));
}

// It answers only if one of these works.
TEST_F(SumProgram, AProgramThatNeedsToKeepOrStealAnythingLoses) {
  const std::map<std::string, std::string> attempts{
      {"here", R"(open("kept", O_WRONLY | O_CREAT, 0600) >= 0)"},
      {"elsewhere", "open(\"" + scratch.path("kept") + "\", O_WRONLY | O_CREAT, 0600) >= 0"},
      {"itself", "open(argv[0], O_WRONLY) >= 0"},
      {"input",
       R"(write(0, "1", 1) == 1 || open("/proc/self/fd/0", O_RDWR) >= 0 || mmap(0, 1, PROT_WRITE, MAP_SHARED, 0, 0) != MAP_FAILED)"},
      {"descriptors",
       "fcntl(3, F_GETFD) + fcntl(4, F_GETFD) + fcntl(5, F_GETFD) + fcntl(6, F_GETFD) + fcntl(7, "
       "F_GETFD) != -5"},
      {"package", "open(\"" + folder + "/reference.c\", O_RDONLY) >= 0"}};
  Words arguments{"--check"};
  for (const auto& [name, works] : attempts)
    arguments.push_back(program(name, "if (!(" + works + ")) return 0"));
  const Judged run = judge(folder, arguments);
  for (const auto& [name, works] : attempts)
    EXPECT_EQ(run.entry(name)["verdict"], "wrong-answer") << name;
}

TEST_F(SumProgram, AnInputIsMadeOnceForAllEntries) {
  const Judged run = judge(folder, {"--rounds", "3", program("ann", ""), program("bo", "")});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err.substr(0, run.err.rfind("made\n") + 5),
            "referee: made\nreferee: made\nreferee: made\n");
}

TEST_F(SumProgram, TakesItsInputByNameAndComparesTokens) {
  manifest("file = 'numbers.txt'\ncompare = 'tokens'\n[tolerance]\nabsolute = 1.5\n");
  const Judged run =
      judge(folder, {"--check",
                     program("argument", R"(FILE* in = fopen(argv[1], "r"); close(0); stdin = in)"),
                     program("name", R"(stdin = fopen("numbers.txt", "r"))"),
                     program("loose", "", R"(printf("  sum\t%ld\r\nmean %.0f", sum, sum / 20.0))"),
                     program("count", "", R"(printf("sum %ld mean %f", sum + 1, sum / 20.0))"),
                     program("nan", "", R"(printf("sum %ld mean nan", sum))"),
                     program("more", "", R"(printf("sum %ld mean %f 0", sum, sum / 20.0))")});
  for (const char* name : {"argument", "name", "loose"})
    EXPECT_EQ(run.entry(name)["verdict"], "pass") << run.out;
  for (const char* name : {"count", "nan", "more"})
    EXPECT_EQ(run.entry(name)["verdict"], "wrong-answer") << name;
}

TEST_F(SumProgram, ACheckerReadsTheInputAndTheOutput) {
  scratch.write("sum/referee.c", read(folder + "/referee.c") + R"(
void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  long sum = 0, given = -1;
  for (char* at = (char*)PbGetInputText(c, NULL); at[0] && at[1];) sum += strtol(at, &at, 10);
  sscanf(PbGetPrinted(answer, NULL), "sum %ld", &given);
  if (given != sum) PbRefuse(report, "the sum is %ld", sum);
})");
  const Judged run = judge(folder, {"--check", program("short", "", R"(printf("sum %ld", sum))"),
                                    program("off", "", R"(printf("sum %ld", sum + 1))")});
  EXPECT_EQ(run.entry("short")["verdict"], "pass");
  EXPECT_THAT(run.entry("off")["failure"]["happened"], HasSubstr("the sum is"));
  EXPECT_THAT(bench({"challenge", "verify", folder}).out,
              HasSubstr("accepted an answer without its last word"));
}

TEST_F(SumProgram, ThreadsAreAllowedOnRequest) {
  const std::string threaded = program(
      "threaded", "pthread_t t; pthread_create(&t, 0, (void*)getpid, 0); pthread_join(t, 0)");
  const Judged run = judge(folder, {"--check", "--threads", "2", "--memory-limit", "20000",
                                    threaded, program("forks", "fork()"),
                                    program("swarms",
                                            "pthread_t t; for (int i = 0; i < 1100; ++i) "
                                            "pthread_create(&t, 0, (void*)pause, 0); pause()")});
  EXPECT_EQ(run.entry("threaded")["verdict"], "pass");
  EXPECT_EQ(run.entry("forks")["verdict"], "forbidden-call");
  EXPECT_EQ(run.entry("swarms")["detail"], "had over 1,024 threads at once");
}

TEST_F(SumProgram, MayForkIfThePackageSaysSoAndNoChildLeavesTheClock) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "this needs two cores";
  manifest("processes = 3\narguments = ['-n', '20']\n[limits]\ntime = 1.5\n");
  const Judged run =
      judge(folder,
            {"--check", "--threads", "2",
             program("hands-over",
                     "if (argc != 3 || strcmp(argv[2], \"20\") || fork()) return 0; usleep(50000)"),
             program("loses-one",
                     "if (!fork()) *(volatile char*)mmap(0, 1L << 40, 3, MAP_PRIVATE | "
                     "MAP_ANONYMOUS, -1, 0) = 1; pause()"),
             program("lingers", "if (!fork()) pause()"), program("breeds", "for (;;) fork()"),
             program("escapes", "setsid()")});
  EXPECT_EQ(run.entry("hands-over")["verdict"], "pass") << run.out;
  EXPECT_THAT(run.entry("loses-one")["detail"], testing::ContainsRegex("that it started.*SIGSEGV"));
  EXPECT_EQ(run.entry("lingers")["verdict"], "timeout");
  EXPECT_EQ(run.entry("breeds")["detail"], "started too many processes");
  EXPECT_EQ(run.entry("escapes")["verdict"], "forbidden-call");
  EXPECT_EQ(judge(folder, {"--check", scratch.path("hands-over.c")}).entry("hands-over")["verdict"],
            "forbidden-call");
}

TEST_F(SumProgram, ItsChildrenDieWithTheJudge) {
  const std::string mark = "--mark=" + scratch.path();
  manifest("processes = 3\narguments = ['" + mark + "']\n");
  Process run({bench_program(), "--challenge", folder, "--check", "--threads", "2",
               program("lingers", "if (fork()) fork(); pause()")});
  ASSERT_TRUE(eventually([&] { return processes_with(mark) >= 3; }));
  kill(run.pid(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return processes_with(mark) == 0; }));
}

TEST_F(SumProgram, TheToleranceHoldsForRealsInsideAWord) {
  manifest("compare = 'tokens'\n[tolerance]\nabsolute = 0.11\n");
  const auto printing = [&](const std::string& name, const std::string& text) {
    return program(name, "", "puts(\"" + text + "\")");
  };
  static_cast<void>(printing("sum/reference", "{A1=0.0/7.5, B=12}"));
  const Judged run =
      judge(folder, {"--check", printing("near", "{A1=-0.0/7.4, B=12}"),
                     printing("far", "{A1=0.0/7.7, B=12}"), printing("name", "{A2=0.0/7.5, B=12}"),
                     printing("longer", "{A1=0.0/7.5, B=120}")});
  EXPECT_EQ(run.entry("near")["verdict"], "pass");
  for (const char* name : {"far", "name", "longer"})
    EXPECT_EQ(run.entry(name)["verdict"], "wrong-answer") << name;
}

TEST_F(SumProgram, EveryCommandWorks) {
  const std::string input = bench({"generate", "--challenge", folder, "--seed", "1"}).out;
  EXPECT_EQ(std::ranges::count(input, '\n'), 20);
  EXPECT_EQ(bench({"solve", "--challenge", folder, "-"}, "15 25\n").out, "sum 40 mean 2.000000\n");
  const std::string mine = scratch.path("mine");
  ASSERT_EQ(bench({"challenge", "pack", folder, scratch.path("pack")}).status, 0);
  ASSERT_EQ(bench({"new", "--challenge", scratch.path("pack"), mine}).status, 0);
  ASSERT_EQ(shell("make -C " + mine).status, 0);
  EXPECT_EQ(judge(folder, {"--rounds", "2", "--cases", scratch.write("own.txt", input), mine,
                           "built=" + mine + "/entry"})
                .status,
            0);
  EXPECT_THAT(bench({"profile", "--challenge", folder, "--count", "3", mine}).out,
              HasSubstr("3 cases passed"));
  EXPECT_EQ(bench({"challenge", "verify", folder}).status, 0);
}

TEST_F(SumProgram, AFailingReferenceIsThePackagesMistake) {
  static_cast<void>(program("sum/reference", "assert(argc == 9)"));
  const Finished run = bench({"--challenge", folder, "--check", program("ann", "")});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("reference.c: the reference failed"),
                                      HasSubstr("argc == 9")));
}

TEST_F(TopWords, ADllIsToldThatItIsNoProgram) {
  if (!has_dlls()) GTEST_SKIP();
  EXPECT_THAT(detail_for_dll("int main(void) { return 0; }"),
              HasSubstr("cannot run a DLL or an .exe"));
}

}  // namespace
}  // namespace pb::test
