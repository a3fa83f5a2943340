#pragma once

#include <set>

#include "judge/scheduling/contender.hpp"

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

  // `cpu` is all that the runner used for the slice and since its last.
  void add(const Outcome& slice, Nanoseconds cpu);

  void finish(std::uint32_t round, std::uint32_t process, Contender& contender) const;

 private:
  [[nodiscard]] std::size_t mark_for(std::size_t cases) const;
  [[nodiscard]] double time_of_last(std::size_t cases, const Outcome& slice, double all_in) const;

  struct Part {
    double ns = 0;
    Figures figures;  // if the board has a score
  };

  const Context& context_;
  Shape own_;
  std::uint32_t passes_ = 0;
  std::map<Shape, Part> parts_;  // for the entry's own shape, and for each that fits inside it
  double all_in_ns_ = 0;
  Nanoseconds wall_{};
  Figures figures_;
  Figures family_ns_;
};

}  // namespace pb
