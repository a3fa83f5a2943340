// An entry can see through a disguise, so it must have no way to know a timed puzzle. Those come
// from the seed's banks, and a round deals each at most once. Every other case is for practice.

#include "challenges/sudoku/referee/suites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>

#include "challenges/sudoku/referee/checks.hpp"
#include "challenges/sudoku/referee/reader.hpp"
#include "scramblers/sudoku/breeder.hpp"
#include "scramblers/sudoku/difficulty.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

constexpr Quota proof_of_uniqueness{2, 1};

// Steps for the referee to prove a puzzle unique in, which grow with the layout.
std::uint64_t usual_steps(const Layout& layout) { return 60'000 + 20 * layout.members().size(); }

BankPtr dug_bank(const LayoutPtr& layout, Grade grade, std::uint64_t steps,
                 std::uint32_t practice_puzzles) {
  const std::uint32_t most_empty = layout->squares() / (grade == Grade::easy ? 2 : 1);
  const auto make = [=](Random& random) -> std::vector<Puzzle> {
    const std::optional<Cells> solution = random_solution(*layout, random);
    if (!solution) return {};
    return {dug(*layout, *solution, steps, most_empty, random)};
  };
  return std::make_shared<Bank>(Recipe{layout, grade, make}, practice_puzzles);
}

BankPtr usual_bank(const LayoutPtr& layout, std::uint32_t practice_puzzles) {
  return dug_bank(layout, Grade::medium, usual_steps(*layout), practice_puzzles);
}

// Enough that a stop at the first solution is caught, in timed cases too.
Solutions mostly_one(Random& random) {
  const std::uint32_t lot = random.below(8);
  return lot == 0 ? Solutions::none : lot == 1 ? Solutions::several : Solutions::one;
}

CasePtr call_for(const Style& style, Drawn drawn) {
  // The enumerators are the counts, as far as the limit goes.
  return make_case(style, std::move(drawn.givens),
                   {.quota = proof_of_uniqueness, .solutions = static_cast<int>(drawn.solutions)});
}

// A bank as hands of puzzles: one hand for each slice, and at least as many as a round has passes.
struct Hands {
  BankPtr bank;
  std::uint32_t size = 1;
  std::uint32_t count = passes_in_a_round;

  // Each round starts further on, so that a slow entry, which runs only a part, meets them all.
  const Original& dealt(const Stream& stream, std::size_t turn, Random& random) const {
    if (stream.purpose != Purpose::timed && stream.purpose != Purpose::showcase) {
      return bank->for_practice(random);
    }
    const std::uint32_t hand = (stream.pass + stream.round) % count;
    const auto place = static_cast<std::uint32_t>((turn + stream.round / count) % size);
    return bank->of_seed(stream.seed, hand * size + place);
  }
};

// A person wants a puzzle that has one solution.
bool is_for_a_person(const Stream& stream) { return stream.purpose == Purpose::showcase; }

Family family(std::string name, const Hands& hands) {
  const auto vary = [layout = hands.bank->layout()](const Original& original, bool is_unique,
                                                    Random& random) {
    return call_for({layout},
                    original.varied(is_unique ? Solutions::one : mostly_one(random), 0, random));
  };
  return {std::move(name),
          [=](Random& random) { return vary(hands.bank->for_practice(random), false, random); },
          [=](const Stream& stream, std::size_t turn, Random& random) {
            return vary(hands.dealt(stream, turn, random), is_for_a_person(stream), random);
          }};
}

Maker small_from(const BankPtr& bank) {
  return [=](Random& random) {
    return call_for({bank->layout()},
                    bank->for_practice(random).varied(Solutions::one, 20, random));
  };
}

SuiteDefinition classic_suite() {
  // A hand is one litter, so an entry has no time off the clock between a puzzle and its relatives.
  constexpr std::uint32_t hand = 8;
  constexpr std::uint32_t practice_puzzles = 48;
  const LayoutPtr layout = boxes({3, 3});
  const auto bred_bank = [&](Grade grade, std::uint64_t guesses) {
    const auto make = [=](Random& random) { return bred(hand, guesses, random); };
    return std::make_shared<Bank>(Recipe{layout, grade, make, hand}, hand);
  };
  const auto minimal = [](Random& random) { return std::vector{minimal_puzzle(random)}; };
  const BankPtr easy = dug_bank(layout, Grade::easy, usual_steps(*layout), hand);
  const auto medium =
      std::make_shared<Bank>(Recipe{layout, Grade::medium, minimal}, practice_puzzles);
  return {.name = "classic",
          .families = {family("easy", {easy, hand}), family("medium", {medium, hand}),
                       family("hard", {bred_bank(Grade::hard, 15'000), hand}),
                       family("very hard", {bred_bank(Grade::very_hard, 115'000), hand})},
          .slice_cycles = hand,
          .gate_cycles = 24,
          .checks = checks_for(medium),
          .small = small_from(medium)};
}

struct Depths {
  std::uint64_t medium_steps;
  std::uint64_t hard_steps;
  std::uint32_t practice_puzzles;
};

SuiteDefinition graded(std::string name, const LayoutPtr& layout, Depths depths) {
  const auto bank = [&](Grade grade, std::uint64_t steps) {
    return dug_bank(layout, grade, steps, depths.practice_puzzles);
  };
  const BankPtr medium = bank(Grade::medium, depths.medium_steps);
  return {.name = std::move(name),
          .families = {family("easy", {bank(Grade::easy, depths.medium_steps)}),
                       family("medium", {medium}),
                       family("hard", {bank(Grade::hard, depths.hard_steps)})},
          .gate_cycles = std::size_t{4} * depths.practice_puzzles,
          .checks = checks_for(medium),
          .small = small_from(medium)};
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses std::functions in an aggregate

SuiteDefinition layouts_suite() {
  const BankPtr crooked = usual_bank(jigsaw(), 8);
  return {.name = "layouts",
          .families = {family("4x4", {usual_bank(boxes({2, 2}), 8)}),
                       family("6x6", {usual_bank(boxes({2, 3}), 8)}),
                       family("12x12", {usual_bank(boxes({3, 4}), 4)}),
                       family("25x25", {usual_bank(boxes({5, 5}), 1)}),
                       family("samurai", {usual_bank(samurai(), 2)}),
                       family("x", {usual_bank(diagonal(), 8)}), family("jigsaw", {crooked})},
          .gate_cycles = 4,
          .checks = [own = checks_for(crooked)](Random& random) {
            std::vector<CasePtr> calls = own(random);
            std::ranges::move(odd_layouts(random), std::back_inserter(calls));
            return calls;
          }};
}

std::optional<Solutions> chosen_solutions() {
  const std::optional<std::string> word = RefereeOptions::setting("solutions");
  if (!word || *word == "mixed") return std::nullopt;
  if (*word == "none" || *word == "0") return Solutions::none;
  if (*word == "one" || *word == "1") return Solutions::one;
  if (*word == "several") return Solutions::several;
  throw UsageError(
      fmt::format("--solutions takes one, several, none or mixed, not {}", cited(*word)));
}

// Each is made afresh, since no bank could know how many a person wants.
Maker graded_maker(Style style, const std::string& word) {
  static constexpr std::array<std::string_view, 4> names{"easy", "medium", "hard", "expert"};
  const auto* const name = std::ranges::find(names, lower_case(word));
  if (name == names.end()) {
    throw UsageError(
        fmt::format("--difficulty takes easy, medium, hard or expert, not {}", cited(word)));
  }
  if (RefereeOptions::setting("solutions") && chosen_solutions() != Solutions::one)
    throw UsageError("a puzzle with a --difficulty has one solution: leave out --solutions");
  style.difficulty = *name;
  return [=, difficulty = static_cast<Difficulty>(name - names.begin())](Random& random) {
    const std::optional<Puzzle> puzzle =
        puzzle_of(*style.layout, difficulty, usual_steps(*style.layout), random);
    if (puzzle) return call_for(style, {puzzle->givens, Solutions::one});
    throw UsageError(fmt::format(
        "no {} puzzle was found for this layout: choose an easier --difficulty", style.difficulty));
  };
}

// Digging takes time as the cube of the size, and a run should spend only seconds on it.
Hands hands_for(const LayoutPtr& layout) {
  constexpr std::uint64_t most_squares = 4096;
  const std::uint64_t squares = std::max(layout->squares(), 1U);
  if (squares > most_squares) {
    throw UsageError(
        fmt::format("puzzles are made only for layouts of up to {} squares", most_squares));
  }
  const auto puzzles = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(
      (std::uint64_t{1} << 30) / (squares * squares * squares), passes_in_a_round, 2048));
  const std::uint32_t size = std::min(std::bit_floor(puzzles / passes_in_a_round), 16U);
  Hands hands{usual_bank(layout, size), size, puzzles / size};
  if (!hands.bank->can_be_filled())
    throw UsageError("no way was found to fill this layout: check its groups");
  return hands;
}

// Some puzzles allow no variation with the wanted number of solutions.
Drawn varied(Bank& bank, const Original& first, std::optional<Solutions> wanted, Random& random) {
  constexpr int tries = 20;
  for (int i = 0; i < tries; ++i) {
    const Original& original = i == 0 ? first : bank.for_practice(random);
    Drawn drawn = original.varied(wanted ? *wanted : mostly_one(random), 0, random);
    if (!wanted || drawn.solutions == *wanted) return drawn;
  }
  throw UsageError("no puzzle with that many solutions was found for this layout");
}

}  // namespace

std::vector<SuiteDefinition> named_suites() {
  return {classic_suite(), graded("hexadoku", boxes({4, 4}), {100'000, 600'000, 2}),
          graded("hexamurai", hexamurai(), {120'000, 300'000, 1}), layouts_suite()};
}

SuiteDefinition custom_suite() {
  Style style = chosen_style();
  if (!style.layout) {
    const std::optional<Box> box = usual_box(style.alphabet ? style.alphabet->size() : 9);
    if (!box)
      throw UsageError("no standard grid has as many glyphs as --glyphs gives: give --layout too");
    style.layout = boxes(*box);
  }
  const Hands hands = hands_for(style.layout);
  const BankPtr& bank = hands.bank;
  const std::optional<Solutions> wanted = chosen_solutions();
  const Maker make = [=](Random& random) {
    return call_for(style, varied(*bank, bank->for_practice(random), wanted, random));
  };
  const Dealer deal = [=](const Stream& stream, std::size_t turn, Random& random) {
    const bool is_unique = is_for_a_person(stream) && !RefereeOptions::setting("solutions");
    return call_for(style, varied(*bank, hands.dealt(stream, turn, random),
                                  is_unique ? Solutions::one : wanted, random));
  };
  const std::optional<std::string> difficulty = RefereeOptions::setting("difficulty");
  return {.families = {difficulty ? Family{"", graded_maker(style, *difficulty)}
                                  : Family{"", make, deal}},
          .slice_cycles = hands.size,
          .gate_cycles = 8,
          .checks = checks_for(bank),
          .small = [=](Random& random) {
            return call_for(style, bank->for_practice(random).varied(Solutions::one, 20, random));
          }};
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses std::functions in an aggregate

}  // namespace pb::sudoku
