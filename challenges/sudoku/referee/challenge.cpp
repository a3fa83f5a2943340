#include "challenges/sudoku/referee/list_case.hpp"
#include "challenges/sudoku/referee/reader.hpp"
#include "challenges/sudoku/referee/suites.hpp"

size_t RefereeReadMany(PbCase* c, const char* text, size_t bytes) {
  return pb::read_many_into(c, {text, bytes});
}

pb::Definition pb::definition() {
  const std::vector<SuiteDefinition> suites = sudoku::named_suites();
  return {.output = {"solutions", PB_UINT8},
          .suites = suites,
          .small = suites.front().small,
          .checks = suites.front().checks,
          .read = sudoku::read_cases,
          .read_many = sudoku::read_list,
          .custom = sudoku::custom_suite};
}
