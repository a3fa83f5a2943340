#pragma once

// What `solve` and `watch` share: the user's puzzles, and one confined entry to put them to.

#include "cli/planning/contexts.hpp"
#include "cli/planning/workloads.hpp"
#include "judge/scheduling/session.hpp"

namespace pb {

constexpr Option entry_option{"entry", "ENTRY",
                              "the entry to solve with (default: the built-in that `bench list` "
                              "marks as used by bench solve)"};
constexpr Option puzzle_option{"puzzle", "TEXT", "solve this puzzle instead of reading a file"};

// One of these three is set.
struct Attempt {
  std::optional<Solution> solution;
  std::optional<std::string> illegal;  // the reason
  std::optional<EntryResult> failure;  // of the entry

  Picture picture;  // as far as it got, if the solver draws
};

// For stdout.
std::string describe(const Attempt& attempt);

// From the FILE or the --puzzle that was given. Throws UsageError.
NamedText chosen_text(const Arguments& arguments);

std::unique_ptr<Workload> workload_for_solving(const Arguments& arguments, const Package& package);

class Solver {
 public:
  // Without an entrant, it finds the one that the arguments name when it first takes puzzles.
  Solver(const Invocation& invocation, const Arguments& arguments, const Package& package,
         std::unique_ptr<Workload> workload, bool draws, std::optional<Entrant> entrant = {});

  [[nodiscard]] const Workload& workload() const { return *workload_; }
  const Entrant& entrant();

  // In place of any earlier ones. They must come from its workload.
  void take(Puzzles puzzles);

  // Takes the puzzles of a text, and tells the notes on it. Throws UsageError.
  void read(const NamedText& text);

  [[nodiscard]] const Puzzles& puzzles() const { return puzzles_; }
  [[nodiscard]] std::size_t size() const { return puzzles_.sources.size(); }
  [[nodiscard]] std::size_t line_of(std::size_t index) const {
    return puzzles_.sources[index].line;
  }

  // The entry is refereed as in the gate, on illegal puzzles too.
  Attempt solve(std::size_t index);

 private:
  const Invocation& invocation_;
  const Arguments& arguments_;
  const Package& package_;
  bool draws_;
  std::unique_ptr<Workload> workload_;
  Puzzles puzzles_;
  std::optional<Entrant> entrant_;
  std::optional<Context> context_;
  std::optional<Session> session_;
};

}  // namespace pb
