#include <fmt/format.h>

#include <algorithm>

#include "challenges/sudoku/checks.hpp"
#include "challenges/sudoku/reader.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

constexpr Quota proof_of_uniqueness{2, 1};

template <typename Source>
BankPtr bank_of(LayoutPtr layout, Source source) {
  return std::make_shared<Bank>(std::move(layout), source);
}

// Enough that a stop at the first solution is caught, in timed cases too.
Solutions mostly_one(Random& random) {
  const std::uint32_t lot = random.below(8);
  return lot == 0 ? Solutions::none : lot == 1 ? Solutions::several : Solutions::one;
}

CallPtr call_for(const Style& style, Drawn drawn) {
  // The enumerators are the counts, as far as the limit goes.
  return make_call(style, std::move(drawn.givens),
                   {.quota = proof_of_uniqueness, .solutions = static_cast<int>(drawn.solutions)});
}

Family family(std::string name, const BankPtr& bank, std::uint32_t hints = 0) {
  return {std::move(name), [=](Random& random) {
            return call_for({bank->layout()}, bank->draw(mostly_one(random), hints, random));
          }};
}

Maker small_from(const BankPtr& bank) {
  return [=](Random& random) {
    return call_for({bank->layout()}, bank->draw(Solutions::one, 20, random));
  };
}

CallSuite graded(std::string name, std::string summary, const BankPtr& medium, const BankPtr& hard,
                 std::size_t most_mixes, std::size_t gate_mixes) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .families = {family("easy", medium, 25), family("medium", medium), family("hard", hard)},
          .most_mixes = most_mixes,
          .gate_mixes = gate_mixes,
          .checks = checks_for(medium),
          .small = small_from(medium)};
}

CallSuite classic_suite() {
  const LayoutPtr layout = boxes({3, 3});
  CallSuite suite = graded(
      "classic", "9x9, from easy to very hard; a few have no solution, or several",
      bank_of(layout, stored::classic_medium), bank_of(layout, stored::classic_hard), 32, 24);
  suite.families.push_back(family("very hard", bank_of(layout, stored::classic_very_hard)));
  return suite;
}

CallSuite layouts_suite() {
  const BankPtr crooked = bank_of(jigsaw(), 16U);
  return {.name = "layouts",
          .summary = "boxes from 4x4 to 25x25, Samurai, X and jigsaw, and odd layouts in the gate",
          .families = {family("4x4", bank_of(boxes({2, 2}), 16U)),
                       family("6x6", bank_of(boxes({2, 3}), 16U)),
                       family("12x12", bank_of(boxes({3, 4}), 8U)),
                       family("25x25", bank_of(boxes({5, 5}), 2U)),
                       family("samurai", bank_of(samurai(), 4U)),
                       family("x", bank_of(diagonal(), 16U)), family("jigsaw", crooked)},
          .most_mixes = 4,
          .gate_mixes = 4,
          .checks = [own = checks_for(crooked)](Random& random) {
            std::vector<CallPtr> calls = own(random);
            std::ranges::move(odd_layouts(random), std::back_inserter(calls));
            return calls;
          }};
}

std::optional<Solutions> chosen_solutions(const WorkloadOptions& options) {
  const std::optional<std::string> word = options.setting("solutions");
  if (!word) return std::nullopt;
  if (*word == "none" || *word == "0") return Solutions::none;
  if (*word == "one" || *word == "1") return Solutions::one;
  if (*word == "several") return Solutions::several;
  throw UsageError(fmt::format("--solutions takes one, several or none, not {}", cited(*word)));
}

// Digging takes time as the cube of the size, and a run should spend only seconds on it.
BankPtr bank_for(const LayoutPtr& layout) {
  constexpr std::uint64_t most_squares = 4096;
  const std::uint64_t squares = std::max(layout->squares(), 1U);
  if (squares > most_squares) {
    throw UsageError(
        fmt::format("puzzles are made only for layouts of up to {} squares", most_squares));
  }
  const std::uint64_t size = (std::uint64_t{1} << 30) / (squares * squares * squares);
  BankPtr bank =
      bank_of(layout, static_cast<std::uint32_t>(std::clamp<std::uint64_t>(size, 4, 2048)));
  if (!bank->can_be_filled())
    throw UsageError("no way was found to fill this layout: check its groups");
  return bank;
}

Drawn drawn_from(Bank& bank, std::optional<Solutions> wanted, std::uint32_t hints, Random& random) {
  constexpr int tries = 20;
  for (int i = 0; i < tries; ++i) {
    Drawn drawn = bank.draw(wanted ? *wanted : mostly_one(random), hints, random);
    if (!wanted || drawn.solutions == *wanted) return drawn;
  }
  throw UsageError("no puzzle with that many solutions was found for this layout");
}

CallSuite custom_suite(const WorkloadOptions& options) {
  Style style = chosen_style(options);
  if (!style.layout) {
    const std::optional<Box> box = usual_box(style.alphabet ? style.alphabet->size() : 9);
    if (!box) throw UsageError("no grid with boxes has that many --glyphs: give --layout too");
    style.layout = boxes(*box);
  }
  const BankPtr bank = bank_for(style.layout);
  const std::optional<Solutions> wanted = chosen_solutions(options);
  const Maker make = [=](Random& r) { return call_for(style, drawn_from(*bank, wanted, 0, r)); };
  return {.families = {{"", make}},
          .most_mixes = 16,
          .gate_mixes = 8,
          .checks = checks_for(bank),
          .small = [=](Random& r) {
            return call_for(style, drawn_from(*bank, Solutions::one, 20, r));
          }};
}

Definition definition() {
  const CallSuite classic = classic_suite();
  return {.name = "sudoku",
          .summary = "Solve Sudoku, Hexadoku, Hexamurai or any layout of groups",
          .function = "SolveSudoku",
          .tuned_entry = "sudoku-simd",
          .is_search = true,
          .suites = {classic,
                     graded("hexadoku", "the same on 16x16",
                            bank_of(boxes({4, 4}), stored::hexadoku_medium),
                            bank_of(boxes({4, 4}), stored::hexadoku_hard), 8, 8),
                     graded("hexamurai", "the same on five overlapping 16x16 grids",
                            bank_of(hexamurai(), stored::hexamurai_medium),
                            bank_of(hexamurai(), stored::hexamurai_hard), 2, 4),
                     layouts_suite()},
          .small = classic.small,
          .checks = classic.checks,
          .read = read_calls,
          .settings = {{"layout", "NAME|FILE",
                        "sudoku's shape: 6x6, 6x6:3x2, samurai, hexamurai, x or a layout file"},
                       {"glyphs", "GLYPHS", "sudoku's glyphs: 0-F, 1-G, A-P, 1-16 or a list"},
                       {"solutions", "one|several|none", "how many a generated sudoku has"}},
          .custom = custom_suite};
}

}  // namespace

const Challenge& challenge() {
  static const std::unique_ptr<Challenge> instance = make_challenge(definition());
  return *instance;
}

}  // namespace pb::sudoku
