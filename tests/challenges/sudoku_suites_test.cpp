#include <array>
#include <set>

#include "harness/challenges.hpp"
#include "harness/property.hpp"
#include "scramblers/sudoku/bank.hpp"
#include "scramblers/sudoku/bitboard.hpp"
#include "scramblers/sudoku/breeder.hpp"
#include "scramblers/sudoku/counter.hpp"

namespace pb::test {
namespace sudoku_suites_test {

using namespace sudoku;

std::unique_ptr<Workload> sudoku_suite(const std::string& suite) {
  return workload_of("sudoku", {.suite = suite});
}

std::uint64_t stirred(std::uint64_t x) {
  x = (x ^ x >> 31 ^ 1) * 0x9e3779b97f4a7c15U;
  return (x ^ x >> 29) * 0xbf58476d1ce4e5b9U;
}

// What a cheat would file its answers under, made from the arguments that it is called with. Each
// square is known by the company that it keeps, so no disguise changes this.
std::uint64_t fingerprint(const Cases& cases, std::size_t index) {
  const Written call = written(cases, index);
  const std::uint32_t squares = call.input<std::uint32_t>(2)[1];
  const std::uint32_t groups = call.input<std::uint32_t>(2)[2];
  const auto* givens = call.input<std::uint8_t>(3);
  const auto* starts = call.input<std::uint32_t>(4);
  const auto* members = call.input<std::uint32_t>(5);

  std::vector<std::uint64_t> marks(givens, givens + squares);
  for (std::uint64_t& mark : marks) mark = stirred(mark == 0 ? 0 : 1);
  std::uint64_t print = 0;
  for (int step = 0; step < 3; ++step) {
    std::array<std::uint64_t, 256> by_glyph{};
    for (std::uint32_t i = 0; i < squares; ++i) by_glyph[givens[i]] += marks[i];
    std::vector<std::uint64_t> next(squares);
    for (std::uint32_t group = 0; group < groups; ++group) {
      std::uint64_t sum = 0;
      for (std::uint32_t i = starts[group]; i < starts[group + 1]; ++i) sum += marks[members[i]];
      for (std::uint32_t i = starts[group]; i < starts[group + 1]; ++i)
        next[members[i]] += stirred(sum);
    }
    for (std::uint32_t i = 0; i < squares; ++i)
      print += marks[i] = stirred(next[i] + by_glyph[givens[i]]);
  }
  return print;
}

// Files every puzzle that it meets, and counts those that it had an answer to.
class Cheat {
 public:
  explicit Cheat(const std::string& suite) : workload_(sudoku_suite(suite)) {}

  int known_in(Stream stream, std::uint32_t passes) {
    const Workload::Traits traits = workload_->traits();
    int known = 0;
    for (; stream.pass < passes; ++stream.pass) {
      const auto cases = workload_->draw(stream, {0, traits.largest_slice});
      for (std::size_t i = 0; i < cases->size(); ++i) {
        // There are only a few dozen puzzles of that size, and they take no time.
        if (traits.families[i % traits.cases_per_cycle] == "4x4") continue;
        known += answers_.insert(fingerprint(*cases, i)).second ? 0 : 1;
      }
    }
    return known;
  }

  void study_the_gate(std::uint64_t seed) {
    const Gate gate = workload_->gate(seed);
    for (std::size_t i = 0; i < gate.cases->size(); ++i)
      answers_.insert(fingerprint(*gate.cases, i));
  }

 private:
  std::unique_ptr<Workload> workload_;
  std::set<std::uint64_t> answers_;
};

TEST(SudokuCheat, GainsNothingFromShippedOrRememberedAnswers) {
  Cheat cheat("classic");
  // At home, with a seed of its own. That it knows the next round shows that it sees through the
  // disguises, and so each round needs a fresh process.
  cheat.known_in({1, Purpose::timed, 0}, 2);
  EXPECT_GT(cheat.known_in({1, Purpose::timed, 1}, 1), 12);
  EXPECT_TRUE(sudoku_suite("classic")->traits().runs_out);

  cheat.study_the_gate(2);
  for (const Purpose purpose : {Purpose::calibration, Purpose::first_warm_up, Purpose::warm_up})
    cheat.known_in({2, purpose, 17}, passes_in_a_round);
  EXPECT_EQ(cheat.known_in({2, Purpose::timed, 17}, passes_in_a_round), 0);
}

struct Pinned {
  std::string suite;
  std::uint32_t signature;
};

void PrintTo(const Pinned& pinned, std::ostream* out) { *out << pinned.suite; }

class SudokuSuite : public testing::TestWithParam<Pinned> {};

// Dug puzzles depend on how the exact-cover referee counts its steps.
TEST_P(SudokuSuite, KeepsItsCasesWhileItKeepsItsVersionAndEachSeedAndPassHasItsOwn) {
  const auto workload = sudoku_suite(GetParam().suite);
  EXPECT_EQ(workload->traits().id, "sudoku/" + GetParam().suite + "/2");
  const auto cases = workload->draw({1}, {0, workload->traits().largest_slice});
  std::uint32_t signature = 0;
  for (std::size_t i = 0; i < cases->size(); ++i) {
    for (const char c : cases->text(i).puzzle) signature = signature * 31 + c;
  }
  EXPECT_EQ(signature, GetParam().signature);

  Cheat cheat(GetParam().suite);
  EXPECT_EQ(cheat.known_in({1}, 2), 0);
  EXPECT_EQ(cheat.known_in({2}, 1), 0);
}

INSTANTIATE_TEST_SUITE_P(, SudokuSuite,
                         testing::Values(Pinned{"classic", 315292190U},
                                         Pinned{"hexadoku", 1417120139U},
                                         Pinned{"hexamurai", 4189597499U},
                                         Pinned{"layouts", 2577868342U}));

// By the referee's search, which had no part in the breeding.
TEST(SudokuSuites, EachClassicFamilyIsHarderThanTheLast) {
  const auto workload = sudoku_suite("classic");
  std::array<std::uint64_t, 4> steps{};
  for (std::uint32_t pass = 0; pass < 3; ++pass) {
    const auto cases = workload->draw({3, Purpose::timed, 0, pass}, {0, 32});
    for (std::size_t i = 0; i < cases->size(); ++i) {
      Cells givens;
      for (const char c : cases->text(i).puzzle)
        givens.push_back(static_cast<std::uint8_t>(c == '.' ? 0 : c - '0'));
      const Reduction reduction(*boxes({3, 3}), givens);
      std::uint64_t enough = 100;
      while (!reduction.count(2, enough).settled) enough += enough / 4;
      steps[i % 4] += enough;
    }
  }
  EXPECT_GT(steps[1], 2 * steps[0]);
  EXPECT_GT(steps[2], 4 * steps[1]);
  EXPECT_GT(steps[3], steps[2] * 5 / 4);
}

TEST(SudokuBitboard, CountsAsTheRefereeDoes) {
  check_property([](std::uint32_t seed) {
    Random random({seed});
    Cells givens = minimal_puzzle(random).givens;
    for (int change = 0; change < 3; ++change) {
      const std::uint32_t square = random.below(81);
      givens[square] = static_cast<std::uint8_t>(givens[square] != 0 ? 0 : random.below(10));
      std::int64_t found = 0;
      Bitboard(givens).search(random, [&](const Bitboard&) { return ++found < 300; });
      const Layout& layout = *boxes({3, 3});
      RC_ASSERT(found ==
                (defect_of(layout, givens) ? 0 : Reduction(layout, givens).count(300).found));
    }
  });
}

// Timed cases are not counted again, so this is what their counts rest on.
TEST(SudokuBanks, EveryVariationHasTheSolutionsThatItClaims) {
  Random random({4});
  const auto check = [&](const LayoutPtr& layout, const std::vector<Puzzle>& puzzles) {
    std::set<Solutions> seen;
    for (std::size_t i = 0; i < 24; ++i) {
      const Puzzle& puzzle = puzzles[i / 3 % puzzles.size()];
      EXPECT_EQ(Reduction(*layout, puzzle.givens).first_solution(), puzzle.solution);
      const Drawn drawn =
          Original(layout, puzzle).varied(static_cast<Solutions>(i % 3), i % 2 * 10, random);
      ASSERT_FALSE(defect_of(*layout, drawn.givens));
      EXPECT_EQ(Reduction(*layout, drawn.givens).count(2).found, static_cast<int>(drawn.solutions));
      seen.insert(drawn.solutions);
    }
    EXPECT_EQ(seen.size(), 3) << layout->name();
  };
  for (const LayoutPtr& layout : {boxes({2, 2}), boxes({3, 2}), samurai(), jigsaw(), diagonal()}) {
    std::vector<Puzzle> puzzles;
    while (puzzles.size() < (layout == samurai() ? 1 : 4)) {
      const Cells solution = random_solution(*layout, random).value();
      puzzles.push_back(dug(*layout, solution, 80'000, layout->squares(), random));
    }
    check(layout, puzzles);
  }
  check(boxes({3, 3}), {minimal_puzzle(random)});
  for (const std::uint64_t guesses : {0, 20'000}) check(boxes({3, 3}), bred(8, guesses, random));
}

}  // namespace sudoku_suites_test
}  // namespace pb::test
