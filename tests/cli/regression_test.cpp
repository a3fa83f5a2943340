// The slow entry here is known to burn many times the other's time, so no load can change a result.

#include "harness/bench.hpp"

namespace pb::test {
namespace {

class RegressionGate : public testing::Test {
 protected:
  // A starter that first counts up to the number in its header.
  void write_entry(const std::string& folder, int work) const {
    std::string source = read(PB_SOURCE_DIR "/challenges/spiral/starter/entry.c");
    source.insert(source.find('{', source.find("PB_EXPORT")) + 1,
                  "for (volatile int i = 0; i < WORK; ++i) {}");
    scratch.write(folder + "/mine.c", "#include \"work.h\"\n" + source);
    scratch.write(folder + "/work.h", "#define WORK " + std::to_string(work));
  }

  [[nodiscard]] Finished in_repository(const std::string& command) const {
    return shell("cd " + scratch.path("repository") + " && " + command);
  }

  [[nodiscard]] Finished gate(const std::string& words) const {
    return in_repository(bench_program() +
                         " --challenge spiral --no-builtins --fail-on-regression 50 " + words);
  }

  void commit() const {
    ASSERT_EQ(
        in_repository(
            "git init -q . && git add -A && git -c user.name=a -c user.email=a@b commit -qm more")
            .status,
        0);
  }

  static constexpr int much = 3'000'000;
  const Scratch scratch;
};

TEST_F(RegressionGate, HoldsEachEntryToTheReferenceInOneRun) {
  write_entry("repository/quick", 0);
  write_entry("repository/slow", much);
  const Finished slower = gate("old=quick new=slow --reference old --report r.json");
  EXPECT_EQ(slower.status, 1);
  EXPECT_THAT(slower.out, testing::ContainsRegex("Regression: new takes [0-9,]+% longer than old"));
  checked_record(read(scratch.path("repository/r.json")));
  EXPECT_EQ(in_repository(bench_program() + " report r.json --fail-on-regression 50").status, 1);
  EXPECT_EQ(gate("quick --reference slow").status, 0);

  const Finished undecided = gate("quick --reference slow --rounds 2");
  EXPECT_EQ(undecided.status, 1);
  EXPECT_THAT(undecided.err, HasSubstr("could not rule out a slowdown of quick"));
  EXPECT_THAT(gate("quick").err, HasSubstr("needs something to compare with"));
}

TEST_F(RegressionGate, TakesTheOldEntryAndItsHeadersFromGit) {
  write_entry("repository/src", 0);
  commit();
  const Finished same = gate("src/mine.c --against HEAD");
  EXPECT_EQ(same.status, 0) << same.err;
  EXPECT_THAT(same.out, Not(HasSubstr("mine@HEAD")));

  write_entry("repository/src", much);
  const Finished slower = gate("src/mine.c --against HEAD --report json=-");
  EXPECT_EQ(slower.status, 1);
  const Judged run{{}, checked_record(slower.out)};
  EXPECT_EQ(run.entry("mine")["change"]["regression"], true);
  EXPECT_EQ(run.entry("mine")["rank"], Json({1, 1}));
  EXPECT_EQ(run.entry("mine@HEAD")["rank"], nullptr);
  EXPECT_EQ(in_repository("git status --short").out, " M src/work.h\n");

  commit();
  write_entry("repository/src", 0);
  EXPECT_EQ(gate("src --against HEAD").status, 0);
}

TEST_F(RegressionGate, SaysWhatGitDoesNotHave) {
  write_entry("repository/src", 0);
  EXPECT_THAT(gate("src --against HEAD").err, HasSubstr("not in a repository"));
  commit();
  EXPECT_THAT(gate("src --against=--all").err, HasSubstr("git knows no revision"));
  write_entry("repository/renamed", 0);
  const Finished renamed = gate("renamed --against HEAD --rounds 1");
  EXPECT_EQ(renamed.status, 1);
  EXPECT_THAT(renamed.err, HasSubstr("no earlier version that passes for renamed"));
}

}  // namespace
}  // namespace pb::test
