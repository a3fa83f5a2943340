#pragma once

#include <functional>
#include <vector>

#include "scramblers/random.hpp"

namespace pb::assignment {

struct PayTable {
  std::size_t workers = 0;
  std::vector<std::int32_t> pay;  // a row for each worker

  // Asks for each cell in turn, row by row.
  static PayTable of(std::size_t workers,
                     const std::function<std::int32_t(std::size_t worker, std::size_t job)>& cell);

  [[nodiscard]] std::int32_t at(std::size_t worker, std::size_t job) const {
    return pay[worker * workers + job];
  }
};

// The referee's own answer, by the Hungarian method. It shares no code with the built-in entries.
std::int64_t least_total(const PayTable& table);

// From 0 to `most`.
PayTable uniform_pay(std::size_t workers, std::int32_t most, Random& random);

// A worker's rate times a job's length. All want the same jobs, which is the hard case.
PayTable product_pay(std::size_t workers, Random& random);

// The distance from each worker to each job, in a square.
PayTable distance_pay(std::size_t workers, Random& random);

}  // namespace pb::assignment
