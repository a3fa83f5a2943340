#include "challenges/sudoku/referee/reader.hpp"
#include "challenges/sudoku/referee/suites.hpp"

pb::Definition pb::definition() {
  const std::vector<SuiteDefinition> suites = sudoku::named_suites();
  return {.output = {"solutions", PB_UINT8},
          .suites = suites,
          .small = suites.front().small,
          .checks = suites.front().checks,
          .read = sudoku::read_cases,
          .custom = sudoku::custom_suite};
}
