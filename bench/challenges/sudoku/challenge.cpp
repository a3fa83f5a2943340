#include "challenges/sudoku/reader.hpp"
#include "challenges/sudoku/suites.hpp"

namespace pb::sudoku {
namespace {

Definition definition() {
  const std::vector<CallSuite> suites = named_suites();
  return {.name = "sudoku",
          .summary = "Solve Sudoku, Hexadoku, Hexamurai or any layout of groups",
          .function = "SolveSudoku",
          .tuned_entry = "sudoku-simd",
          .is_search = true,
          .suites = suites,
          .small = suites.front().small,
          .checks = suites.front().checks,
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
