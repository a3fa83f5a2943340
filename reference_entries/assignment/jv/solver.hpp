// Chooses how to solve a table, and gives the exact search in paths.hpp its start.
#pragma once

#include <puzzlebench/entry.h>

#include <numeric>

#include "auction.hpp"
#include "oblong.hpp"
#include "paths.hpp"
#include "subsets.hpp"

namespace jv {

std::int64_t assign_with_avx2(std::uint32_t workers, const std::uint32_t* pay,
                              std::uint32_t* job_of_worker);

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
  std::uint32_t jobless = workers;
  for (std::uint32_t job = 0; job < workers; ++job) {
    const std::uint32_t worker = start.cheapest_workers[job];
    if (job_of_worker[worker] != none) continue;
    paths.give(worker, job);
    --jobless;
  }

  constexpr std::uint32_t worth_an_auction = 32;
  std::uint64_t passed = 0;
  for (std::uint32_t worker = 0; worker < workers; ++worker) {
    if (job_of_worker[worker] != none) continue;
    if (passed > workers && jobless > std::max(workers / 4, worth_an_auction)) return false;
    passed += paths.add(worker);
    --jobless;
  }
  return true;
}

template <bool is_packed>
void assign_many(const Table& table, const Start& start, std::uint32_t* job_of_worker) {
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

inline std::int64_t assign(std::uint32_t workers, const std::uint32_t* pay,
                           std::uint32_t* job_of_worker) {
  if (workers <= few) {
    if (const auto total = assign_few(workers, pay, job_of_worker)) return *total;
  }

  if (const auto total = assign_oblong(workers, pay, job_of_worker)) return *total;

  const Table table(workers, workers, pay);
  const Start start = reduce_columns(table);
  if (start.top_pay > INT32_MAX) return PB_ILLEGAL;
  if (Paths<true>::can_pack(table, start.top_pay)) {
    assign_many<true>(table, start, job_of_worker);
  } else {
    assign_many<false>(table, start, job_of_worker);
  }

  std::int64_t total = 0;
  for (std::uint32_t worker = 0; worker < workers; ++worker) {
    total += table.row(worker)[job_of_worker[worker]];
  }
  return total;
}

}  // namespace LANES_PATH
}  // namespace jv
