#include "scramblers/assignment/pay_table.hpp"

#include <cstdlib>

namespace pb::assignment {
namespace {

std::vector<std::int32_t> numbers(std::size_t count, std::int32_t most, Random& random) {
  std::vector<std::int32_t> values(count);
  for (std::int32_t& value : values) value = random.between(1, most);
  return values;
}

// Each worker in turn starts the cheapest chain of displacements that ends at a free job. Rents on
// the jobs keep every holder content with their own, so the chains can be found as shortest paths.
template <typename Sum, typename Pay>
std::vector<std::uint32_t> hungarian(std::size_t n, const Pay* pay) {
  constexpr std::size_t nobody = SIZE_MAX;
  constexpr Sum far = Sum{1} << (8 * sizeof(Sum) - 2);
  std::vector<Sum> rent(n);
  std::vector<std::size_t> holder(n, nobody);
  for (std::size_t newcomer = 0; newcomer < n; ++newcomer) {
    std::vector<Sum> distance(n, far);
    std::vector<std::size_t> came_from(n, nobody);
    std::vector<std::uint8_t> reached(n);
    std::size_t job = nobody;
    for (std::size_t worker = newcomer; worker != nobody; worker = holder[job]) {
      const std::size_t from = job;
      const Sum base = from == nobody ? 0 : distance[from] - pay[worker * n + from] - rent[from];
      Sum nearest = far;
      for (std::size_t other = 0; other < n; ++other) {
        if (reached[other] != 0) continue;
        if (const Sum way = base + pay[worker * n + other] + rent[other]; way < distance[other]) {
          distance[other] = way;
          came_from[other] = from;
        }
        if (distance[other] < nearest || (distance[other] == nearest && holder[other] == nobody)) {
          nearest = distance[job = other];
        }
      }
      reached[job] = 1;
    }
    for (std::size_t other = 0; other < n; ++other) {
      if (reached[other] != 0) rent[other] += distance[job] - distance[other];
    }
    for (; came_from[job] != nobody; job = came_from[job]) holder[job] = holder[came_from[job]];
    holder[job] = newcomer;
  }

  std::vector<std::uint32_t> jobs(n);
  for (std::uint32_t job = 0; job < n; ++job) jobs[holder[job]] = job;
  return jobs;
}

}  // namespace

PayTable PayTable::of(std::size_t workers,
                      const std::function<std::int32_t(std::size_t, std::size_t)>& cell) {
  PayTable table{workers};
  table.pay.reserve(workers * workers);
  for (std::size_t worker = 0; worker < workers; ++worker) {
    for (std::size_t job = 0; job < workers; ++job) table.pay.push_back(cell(worker, job));
  }
  return table;
}

std::int64_t least_total(const PayTable& table) {
  const std::vector<std::uint32_t> jobs = hungarian<std::int64_t>(table.workers, table.pay.data());
  std::int64_t total = 0;
  for (std::size_t worker = 0; worker < jobs.size(); ++worker)
    total += table.at(worker, jobs[worker]);
  return total;
}

std::vector<std::uint32_t> cheapest_jobs(std::size_t workers, std::span<const Wide> pay) {
  return hungarian<Wide>(workers, pay.data());
}

PayTable uniform_pay(std::size_t workers, std::int32_t most, Random& random) {
  return PayTable::of(workers, [&](auto, auto) { return random.between(0, most); });
}

PayTable product_pay(std::size_t workers, Random& random) {
  const std::vector<std::int32_t> rates = numbers(workers, 1000, random);
  const std::vector<std::int32_t> lengths = numbers(workers, 1000, random);
  // The noise keeps sorting from being the answer.
  return PayTable::of(workers, [&](std::size_t worker, std::size_t job) {
    return rates[worker] * lengths[job] + random.between(0, 2000);
  });
}

PayTable distance_pay(std::size_t workers, Random& random) {
  const std::vector<std::int32_t> x = numbers(2 * workers, 10'000, random);
  const std::vector<std::int32_t> y = numbers(2 * workers, 10'000, random);
  return PayTable::of(workers, [&](std::size_t worker, std::size_t job) {
    return std::abs(x[worker] - x[workers + job]) + std::abs(y[worker] - y[workers + job]);
  });
}

}  // namespace pb::assignment
