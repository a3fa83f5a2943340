#include "challenges/common/definition.hpp"
#include "challenges/cube/referee/gate.hpp"
#include "challenges/cube/referee/reader.hpp"

namespace pb::cube {
namespace {

constexpr std::size_t largest_slice = 1 << 15;
constexpr std::size_t short_scramble = 12;
constexpr std::uint32_t most_recorded_moves = 2000;

// They are known once the suite is open.
Rules board_rules;

CasePtr uniform_case(Random& random) { return make_case(Puzzle::uniform(random), board_rules); }

CasePtr short_case(Random& random) {
  return make_case(Puzzle::scrambled(random_scramble(random, short_scramble)), board_rules);
}

std::vector<CasePtr> checks(Random& random) { return gate_cases(random, board_rules); }

SuiteDefinition suite_of(const std::string& name, const Maker& make) {
  return {.name = name,
          .families = {{.name = name, .make = make, .make_for_gate = uniform_case}},
          .slice_cycles = largest_slice,
          .gate_cycles = 0,
          .checks = checks};
}

TypedCases read(const TextFile& file, const RefereeOptions& /*options*/) {
  TypedCubes cubes = read_cubes(file);
  TypedCases typed{.notes = std::move(cubes.notes)};
  for (std::size_t i = 0; i < cubes.cases.size(); ++i) {
    const auto& [line, reason, fits_abi] = cubes.sources[i];
    std::optional<RefereeCase::Illegality> illegal;
    if (reason) illegal = {"", *reason, fits_abi};
    typed.puzzles.push_back({make_case(std::move(cubes.cases[i]), board_rules, illegal), line});
  }
  return typed;
}

void adjust(PbSuite& suite) {
  board_rules = {static_cast<std::uint32_t>(RefereeOptions::whole_setting("move-limit").value()),
                 (suite.flags & PB_OWN_CLOCK) != 0};
  board_rules.budget_s =
      suite.budget + static_cast<double>(RefereeOptions::whole_setting("spend").value_or(0)) / 1000;
  board_rules.is_budget_firm = suite.budget > 0;
  if (board_rules.budget_s > 0) {
    if (board_rules.is_clocked)
      PbReject(
          "--clock solve cannot be used with --spend, or with a suite that is ranked by turns");
    board_rules.move_limit = std::min(board_rules.move_limit, most_recorded_moves);
  } else {
    suite.extra_gate_cycles = extra_random_cubes;
  }
  suite.buffer_bytes += trace_bytes(board_rules);
}

void review(PbReport* report) {
  if (PbGetFigure(report, "converter_ns") <= PbGetFigure(report, "solve_ns")) return;
  PbAddNote(report, "heavy-converter",
            "its converters cost more than its solve, and --clock solve leaves their time out");
}

}  // namespace
}  // namespace pb::cube

double RefereeScore(const PbReport* figures, double /*nanoseconds*/) {
  return PbGetFigure(figures, pb::cube::face_turns_figure);
}

pb::Definition pb::definition() {
  using namespace cube;
  return {.output = {"answer"},
          .suites = {suite_of("random", uniform_case), suite_of("short", short_case),
                     suite_of("fewest", uniform_case)},
          .checks = checks,
          .read = cube::read,
          .adjust = adjust,
          .review = review};
}
