// Gives the exact searches their start, on a table in which every job is to be taken.
#pragma once

#include <numeric>

#include "auction.hpp"
#include "listed_paths.hpp"
#include "paths.hpp"

namespace jv {
inline namespace LANES_PATH {

// The first tolls make each job cost its cheapest worker exactly the top pay, and nobody less. So
// each of those workers can have one such job without a search.
struct Start {
  std::uint32_t top_pay;  // a negative pay counts as more than INT32_MAX
  ByJob tolls, cheapest_workers;
};

inline Start reduce_columns(const Table& table) {
  const std::size_t padded = table.padded();
  Start start{0, table.by_job(none), table.by_job()};
  std::uint32_t* const lowest = start.tolls.data();
  std::uint32_t* const cheapest = start.cheapest_workers.data();
  Lanes top{};
  for (std::uint32_t worker = 0; worker < table.workers(); ++worker) {
    const std::uint32_t* const row = table.row(worker);
    for (std::size_t j = 0; j < padded; j += width) {
      const Lanes pay = load(row + j);
      const Lanes best = lesser(pay, load(lowest + j));
      top = greater(top, pay);
      store(lowest + j, best);
      store(cheapest + j, pay == best ? all(worker) : load(cheapest + j));
    }
  }
  start.top_pay = greatest(top)[0];
  for (std::uint32_t& toll : start.tolls) toll = start.top_pay - toll;
  return start;
}

// Searches are usually short until few jobs are free. If they are long from the outset, the tolls
// are far from right, and this gives up and returns false.
template <bool is_packed>
bool assign_directly(const Table& table, const Start& start, std::uint32_t* job_of_worker) {
  const std::uint32_t workers = table.workers();
  Paths<is_packed> paths(table, start.tolls, job_of_worker);
  for (std::uint32_t job = workers; job-- > 0;) job_of_worker[start.cheapest_workers[job]] = job;

  // Those who got a job go to the back, with no branch that the processor would have to guess.
  ByJob order = table.by_job();
  std::uint32_t jobless = 0;
  for (std::uint32_t worker = 0; worker < workers; ++worker) {
    order[jobless] = order[workers - 1 - (worker - jobless)] = worker;
    jobless += job_of_worker[worker] == none ? 1 : 0;
  }
  for (std::uint32_t i = jobless; i < workers; ++i) paths.give(order[i], job_of_worker[order[i]]);

  constexpr std::uint32_t worth_an_auction = 32;
  std::uint64_t passed = 0;
  for (std::uint32_t i = 0; i < jobless; ++i) {
    if (passed > workers && jobless - i > std::max(workers / 4, worth_an_auction)) return false;
    passed += paths.add(order[i]);
  }
  return true;
}

template <bool is_packed>
void assign_by_rows(const Table& table, const Start& start, std::uint32_t* job_of_worker) {
  if (assign_directly<is_packed>(table, start, job_of_worker)) return;
  Paths<is_packed> paths(table, Auction(table, start.top_pay).improve(start.tolls), job_of_worker);

  // In a sorted table, each worker in turn would displace all those before it. A stride near the
  // golden section scatters them.
  const std::uint32_t workers = table.workers();
  std::uint32_t stride = workers * 618 / 1000;
  while (std::gcd(stride, workers) != 1) ++stride;
  for (std::uint64_t i = 0; i < workers; ++i) {
    paths.add(static_cast<std::uint32_t>(i * stride % workers));
  }
}

// Returns false if a pay is negative.
inline bool assign_square(const Table& table, std::uint32_t* job_of_worker) {
  const Start start = reduce_columns(table);
  if (start.top_pay > INT32_MAX) return false;

  const std::uint32_t workers = table.workers();
  if (workers >= worth_lists && table.rows() == workers && start.top_pay <= most_listed_pay &&
      ListedPaths(table, workers, workers, {start.tolls.begin(), start.tolls.end()})
          .assign(job_of_worker))
    return true;

  if (Paths<true>::can_pack(table, start.top_pay)) {
    assign_by_rows<true>(table, start, job_of_worker);
  } else {
    assign_by_rows<false>(table, start, job_of_worker);
  }
  return true;
}

}  // namespace LANES_PATH
}  // namespace jv
