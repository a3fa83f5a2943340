// What holds for each built-in challenge, whichever they are.

#include <set>

#include "harness/challenges.hpp"
#include "package/registry.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace every_challenge_test {

class EveryChallenge : public testing::TestWithParam<std::string> {
 protected:
  const std::string& name = GetParam();
  const Manifest& facts = package_named(name).manifest();
  const std::string& tuned_entry = package_named(name).solver()->name;
};

// The cube has tests of its own for these.
class EveryFunction : public EveryChallenge {};

class EveryVectorised : public EveryChallenge {};

std::vector<std::byte> packed(const Cases& cases, std::size_t index) {
  return written(cases, index).record;
}

TEST_P(EveryFunction, NoBuiltInFailsAndEachPassesSomeSuite) {
  std::set<std::string> all;
  std::set<std::string> passed;
  for (const SuiteSpec& suite : facts.suites) {
    const Judged run = judge(name, {"--check", "--suite", suite.name});
    for (const Json& entry : run.board()["entries"]) {
      EXPECT_THAT(entry["verdict"], testing::AnyOf("pass", "unsupported")) << run.out;
      all.insert(entry["name"].get<std::string>());
      if (entry["verdict"] == "pass") passed.insert(entry["name"].get<std::string>());
    }
    const Json& tuned = run.entry(tuned_entry);
    EXPECT_EQ(tuned["verdict"], "pass") << suite.name;
    EXPECT_GT(tuned["checks"]["illegal"][0], 0) << suite.name;
    EXPECT_GT(tuned["checks"]["edge"][0], 0) << suite.name;
  }
  EXPECT_GT(all.size(), 1);
  EXPECT_EQ(passed, all);
}

// In a sanitizer build, these are instrumented copies.
TEST_P(EveryFunction, TheBuiltInsPassTheGateInTheBenchsOwnProcess) {
  const fs::path folder = fs::path(PB_BUILD_DIR) / (PB_SANITIZED ? "sanitized-entries" : "entries");
  for (const std::string& entry : judge(name, {"--check", "--time-limit", "0.001"}).names()) {
    const Finished run =
        bench({"profile", "--challenge", name, "--check", "--seed", "7", folder / (entry + ".so")});
    EXPECT_THAT(run.out, testing::AnyOf(HasSubstr("cases passed"), HasSubstr(": unsupported")))
        << entry << run.err;
    EXPECT_THAT(run.err, IsEmpty()) << entry;
  }
}

// A tuned entry that chooses a path by processor is built again without its better ones.
TEST_P(EveryVectorised, TheOtherPathsPassEveryGate) {
  Words paths{test_entry(tuned_entry + "-portable"), test_entry(tuned_entry + "-avx2")};
  if (!fs::exists(paths.back())) paths.pop_back();
  for (const SuiteSpec& suite : facts.suites) {
    const Judged run = judge(name, Words{"--check", "--suite", suite.name} + paths);
    for (const Json& entry : run.board()["entries"]) EXPECT_EQ(entry["verdict"], "pass") << run.out;
  }
}

TEST_P(EveryFunction, EveryCaseOfTheGateReadsBackFromItsText) {
  std::set<std::string> seen;
  std::map<std::string, std::unique_ptr<Workload>> readers;
  for (const SuiteSpec& suite : facts.suites) {
    const Gate gate = workload_of(name, {.suite = suite.name})->gate(1);
    for (std::size_t i = 0; i < gate.required; ++i) {
      const CaseText text = gate.cases->text(i);
      if (text.puzzle.size() > 20'000 || !seen.insert(text.puzzle + text.options).second) continue;
      WorkloadOptions options;
      if (const std::vector<std::string_view> words = words_of(text.options); !words.empty()) {
        options.settings = {{"limit", std::string(words.at(1))},
                            {"keep", std::string(words.at(3))}};
      }
      std::unique_ptr<Workload>& reader = readers[text.options];
      if (!reader) reader = workload_of(name, options);
      for (const std::string& form : {text.puzzle, text.compact()}) {
        const Puzzles again = reader->read({"f", form});
        ASSERT_EQ(again.cases->size(), 1) << form;
        ASSERT_EQ(again.cases->text(0).puzzle, text.puzzle);
        // A case from the suite may carry a key of its own.
        const std::string& group = gate.groups[gate.steps[i].group];
        ASSERT_TRUE(group == "random" || packed(*again.cases, 0) == packed(*gate.cases, i)) << form;
        EXPECT_EQ(again.sources[0].illegal.has_value(), group == "illegal");
      }
    }
  }
}

TEST_P(EveryFunction, ACaseDependsOnItsStreamAndIndexAloneAndSlicesFit) {
  for (const SuiteSpec& suite : facts.suites) {
    const std::unique_ptr<Workload> workload = workload_of(name, {.suite = suite.name});
    const Workload::Traits traits = workload->traits();
    const std::size_t last = traits.largest_slice - 1;
    const auto whole = workload->draw({5, Purpose::showcase}, {0, traits.largest_slice});
    EXPECT_TRUE(packed(*workload->draw({5, Purpose::showcase}, {last, 1}), 0) ==
                packed(*whole, last));

    const wire::Extent extent = whole->extent({0, whole->size()}, CheckMode::timed);
    EXPECT_LT(extent.case_bytes, traits.capacity.case_bytes / 2) << suite.name;
    EXPECT_LT(extent.answer_bytes, traits.capacity.answer_bytes / 2) << suite.name;
  }
}

TEST_P(EveryFunction, GeneratedPuzzlesAreSolvedAndCanBeTimed) {
  const Scratch scratch;
  const std::string text =
      bench({"generate", "--challenge", name, "--seed", "3", "--count", "9"}).out;
  const std::vector<Json> answers = solved(name, text);
  ASSERT_EQ(answers.size(), 9);
  for (const Json& answer : answers) {
    EXPECT_THAT(answer["status"], testing::AnyOf("solved", "unsolvable"));
  }

  const Judged run = judge(name, {"--cases", scratch.write("own.txt", text), "--rounds", "2",
                                  "--no-builtins", tuned_entry});
  const Json& entry = run.entry(tuned_entry);
  EXPECT_EQ(entry["checks"]["cases"], Json({9, 9})) << run.out;
  EXPECT_EQ(entry["rank"], Json({1, 1}));
  EXPECT_EQ(entry["family_ns"].size(), 9);
  EXPECT_NE(entry["showcase"], nullptr);
  EXPECT_EQ(entry["samples"][0]["cases"], entry["family_ns"].size());
}

TEST_P(EveryChallenge, AFileWithNoPuzzleIsRefused) {
  EXPECT_THAT(refusal_of(name, "\n# nothing\n"), testing::StartsWith("f"));
}

TEST_P(EveryChallenge, InputsFromTheFuzzerAreReadOrRefused) {
  for (const auto& file : fs::directory_iterator(PB_SOURCE_DIR "/tests/fuzz/inputs")) {
    try {
      const Puzzles puzzles = puzzles_in(name, read(file.path()));
      for (std::size_t i = 0; i < puzzles.sources.size(); ++i) {
        if (!puzzles.sources[i].fits_abi ||
            puzzles.cases->extent({i, 1}, CheckMode::timed).answer_bytes > 1 << 16)
          continue;
        EXPECT_NE(puzzles.cases->text(i).puzzle, "") << file.path();
        static_cast<void>(puzzles.cases->picture(i));
      }
    } catch (const UsageError& refusal) {
      EXPECT_THAT(refusal.what(), testing::StartsWith("f")) << file.path();
    }
  }
}

Words challenge_names(bool with_cube) {
  Words names;
  for (const Package* each : builtin_packages()) {
    if (with_cube || each->name() != "cube") names.push_back(each->name());
  }
  return names;
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  return name_of({{info.param}, info.index});
}

INSTANTIATE_TEST_SUITE_P(, EveryChallenge, testing::ValuesIn(challenge_names(true)), test_name);
INSTANTIATE_TEST_SUITE_P(, EveryFunction, testing::ValuesIn(challenge_names(false)), test_name);

INSTANTIATE_TEST_SUITE_P(, EveryVectorised,
                         testing::Values("magic", "magic-search", "exact-cover", "sudoku", "spiral",
                                         "assignment"),
                         test_name);

TEST(AllChallenges, GetABoardEachAndTheReferenceOnlyWhereItEnters) {
  const Judged run = judge("all", {"--rounds", "1", "--reference", "cube-layers"});
  EXPECT_EQ(run.status, 0) << run.out;
  Words boards;
  for (const Json& board : run.record["boards"]) {
    boards.push_back(board["challenge"]);
    EXPECT_EQ(board["reference"].is_null(), board["challenge"] != "cube");
    EXPECT_NE(board["entries"][0]["ns_per_case"], nullptr);
  }
  EXPECT_EQ(boards, challenge_names(true));
}

TEST(AllChallenges, TakeNoOptionThatIsForOne) {
  const Finished run = bench({"--challenge", "all", "--suite", "mixed"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("--suite is for one challenge"));
}

}  // namespace every_challenge_test
}  // namespace pb::test
