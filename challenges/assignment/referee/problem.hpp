#pragma once

// A table as someone typed it. An entry only finds the least total of a square of 32-bit pay, so
// the table is restated as one of those, and the answer is read back.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "challenges/assignment/referee/amounts.hpp"
#include "workload/case_data.hpp"

namespace pb::assignment {

// In place of a pay. No amount is this large.
constexpr Wide forbidden = Wide{1} << 120;

struct Problem {
  std::size_t workers = 0;
  std::size_t jobs = 0;
  std::vector<Wide> pay;  // a row for each worker
  bool maximise = false;
  Unit unit;

  // Either may be empty.
  std::vector<std::string> worker_names;
  std::vector<std::string> job_names;

  [[nodiscard]] Wide at(std::size_t worker, std::size_t job) const {
    return pay[worker * jobs + job];
  }

  [[nodiscard]] std::string worker_name(std::size_t worker) const;
  [[nodiscard]] std::string job_name(std::size_t job) const;

  // "$12.50", or nothing for a forbidden pair.
  [[nodiscard]] std::string shown(std::size_t worker, std::size_t job) const;

  // Rounded down if it has to be. It has a negative pay only if the problem is illegal.
  [[nodiscard]] PayTable for_entry() const;

  // From a cheapest assignment of `for_entry`: the same, unless rounding hid a better one.
  [[nodiscard]] std::vector<std::uint32_t> exact_jobs(std::span<const std::uint32_t> found) const;

  // What `exact_jobs` gave, in the user's names and unit. It has no frames.
  [[nodiscard]] Solution described(std::span<const std::uint32_t> chosen) const;
};

}  // namespace pb::assignment
