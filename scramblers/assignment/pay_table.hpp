#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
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

// For amounts that are too fine or too large for an entry's 32 bits.
__extension__ using Wide = __int128;

// By the same method, a job for each worker of a square table. No pay is negative.
std::vector<std::uint32_t> cheapest_jobs(std::size_t workers, std::span<const Wide> pay);

// From 0 to `most`.
PayTable uniform_pay(std::size_t workers, std::int32_t most, Random& random);

// A worker's rate times a job's length. All want the same jobs, which is the hard case.
PayTable product_pay(std::size_t workers, Random& random);

// The distance from each worker to each job, in a square.
PayTable distance_pay(std::size_t workers, Random& random);

}  // namespace pb::assignment
