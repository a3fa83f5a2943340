#pragma once

#include <set>

#include "judge/scheduling/rounds.hpp"

namespace pb {

// How much of a round an entry runs: the last `slice` cases of each of the first `passes` passes.
struct Shape {
  std::size_t slice;
  std::uint32_t passes;

  auto operator<=>(const Shape&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// Adds up one entry's slices in one round.
class RoundTally {
 public:
  // `shapes` are those of all the entries on the board.
  RoundTally(const Context& context, Shape own, const std::set<Shape>& shapes);

  // `all_in` is the slice's time on the judge's clock.
  void add(const Outcome& slice, Nanoseconds all_in);

  void finish(std::uint32_t round, std::uint32_t process, Contender& contender) const;

 private:
  [[nodiscard]] double time_of_last(std::size_t cases, const Outcome& slice, double all_in) const;

  bool is_all_in_;
  std::size_t cases_per_cycle_;
  Shape own_;
  std::uint32_t passes_ = 0;
  std::map<Shape, double> ns_;  // of the entry's own shape, and of each that fits inside it
  double all_in_ns_ = 0;
  Nanoseconds wall_{};
  std::map<std::string, Mean> figures_;
  std::map<std::string, Mean> family_ns_;
};

}  // namespace pb
