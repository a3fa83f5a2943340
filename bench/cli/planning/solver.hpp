#pragma once

// What `solve` and `watch` share: the user's puzzles, and one confined entry to put them to.

#include "cli/planning/contexts.hpp"
#include "cli/planning/workloads.hpp"
#include "judge/scheduling/session.hpp"

namespace pb {

constexpr Option entry_option{"entry", "ENTRY", "who solves (default: the tuned built-in)"};
constexpr Option puzzle_option{"puzzle", "TEXT", "the puzzle itself, in place of a file"};

// One of these three is set.
struct Attempt {
  std::optional<Solution> solution;
  std::optional<std::string> illegal;  // the reason
  std::optional<EntryResult> failure;  // of the entry

  Picture picture;  // as far as it got, if the solver draws
};

// For stdout.
std::string describe(const Attempt& attempt);

class Solver {
 public:
  // Reads every puzzle before any is solved. Throws UsageError.
  Solver(const Invocation& invocation, const Arguments& arguments, const Package& package,
         bool draws);

  [[nodiscard]] std::size_t size() const { return puzzles_.sources.size(); }
  [[nodiscard]] std::size_t line_of(std::size_t index) const {
    return puzzles_.sources[index].line;
  }

  // The entry is refereed as in the gate, on illegal puzzles too.
  Attempt solve(std::size_t index);

 private:
  bool draws_;
  std::unique_ptr<Workload> workload_;
  Puzzles puzzles_;
  Entrant entrant_;
  Context context_;
  std::optional<Session> session_;
};

}  // namespace pb
