#pragma once

// The cases that earn points. The seed alone fixes them, and every entry meets them all.

#include "judge/scheduling/session.hpp"

namespace pb {

class GradedCases {
 public:
  // `count` are drawn from each of the suite's `families`. The gate's own cases join them, as the
  // families "edge" and "illegal", or as "cases" if they are the user's.
  GradedCases(const Workload& workload, std::vector<std::string> families, std::uint64_t seed,
              std::uint32_t count);

  [[nodiscard]] const std::vector<std::string>& families() const { return families_; }

  // Those of an entry that passes none.
  [[nodiscard]] std::vector<CheckGroup> blank_counts() const;

  // Gives `result` its counts. If a case fails, it also gets its verdict, and this returns false.
  bool run(const Context& context, const Entrant& entrant, EntryResult& result) const;

  // Whether this group of the gate is among them. An entry meets the gate once it has passed them.
  static bool takes(std::string_view group) { return group != "random"; }

 private:
  struct Item {
    std::size_t family;
    std::shared_ptr<const Cases> cases;
    std::size_t index;
    CheckMode mode;
  };

  class Marker;

  std::vector<std::string> families_;
  std::vector<Item> items_;
};

}  // namespace pb
