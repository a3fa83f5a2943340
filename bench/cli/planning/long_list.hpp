#pragma once

// Solving a list of any length in bounded memory. Its plain lines are solved many at a time, on all
// cores. Whatever lies between those is read as any other file is.

#include "cli/planning/list_workers.hpp"
#include "cli/planning/text_parts.hpp"

namespace pb {

struct ListOutput {
  // To solve and print so many of the solver's puzzles.
  std::function<void(std::size_t count)> each;

  // To print the answers to some plain lines.
  std::function<void(const Solution&)> many;
};

// The output comes in the order of the file. Throws UsageError when it comes to a line that cannot
// be read.
void solve_list(TextParts& file, NamedText first_part, Solver& solver, std::size_t cores,
                const ListWorkers::SolverMaker& make_solver, const ListOutput& output);

}  // namespace pb
