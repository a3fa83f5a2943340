// The tuned assignment entry, on tables large enough for its shortlists.

#include <dlfcn.h>
#include <puzzlebench/assignment.h>

#include <cmath>
#include <set>

#include "harness/challenges.hpp"
#include "scramblers/assignment/pay_table.hpp"

namespace pb::test {
namespace assignment_entry_test {

using assignment::PayTable;

constexpr std::size_t side = 1501;

std::int64_t total_by(const std::string& entry, const PayTable& table) {
  void* const library = dlopen(entry.c_str(), RTLD_NOW);
  const auto assign = reinterpret_cast<decltype(&AssignJobs)>(dlsym(library, "AssignJobs"));
  std::vector<std::uint32_t> jobs(side);
  const std::int64_t total = assign(side, table.pay.data(), jobs.data());
  if (total == PB_ILLEGAL) return total;
  std::int64_t paid = 0;
  for (std::size_t worker = 0; worker < side; ++worker) paid += table.at(worker, jobs[worker]);
  EXPECT_EQ(paid, total);
  EXPECT_EQ(std::set(jobs.begin(), jobs.end()).size(), side);
  return total;
}

// Distances between points, on which the last searches run off the ends of many lists. With a
// `unit` of 3, most of them tie.
PayTable distances(std::size_t workers, std::size_t jobs, double unit, std::int32_t least) {
  Random random({1});
  std::vector<double> places(4 * side);
  for (double& place : places) place = random.next() * unit / UINT32_MAX;
  return PayTable::of(side, [&](std::size_t worker, std::size_t job) {
    const double across = places[4 * worker] - places[4 * job + 1];
    const double down = places[4 * worker + 2] - places[4 * job + 3];
    if (worker >= workers || job >= jobs) return 0;
    return least + static_cast<std::int32_t>(std::sqrt(across * across + down * down));
  });
}

// Pay of 2^30 or more is too much for the lists, so the raised table is solved from whole rows.
TEST(TunedAssignment, ListsAndWholeRowsAgree) {
  constexpr std::int32_t raise = 1 << 30;
  const std::string tuned = builtin("assignment-jv");
  for (const auto& [workers, jobs, unit] :
       {std::tuple<std::size_t, std::size_t, double>{side, side, 1e5},
        {side - 30, side, 1e5},
        {side, side - 30, 1e5},
        {side, side / 2, 3}}) {
    const auto pairs = static_cast<std::int64_t>(std::min(workers, jobs));
    const std::int64_t least =
        total_by(tuned, distances(workers, jobs, unit, raise)) - pairs * raise;
    const PayTable table = distances(workers, jobs, unit, 0);
    for (const std::string& entry : {tuned, test_entry("assignment-jv-portable")})
      EXPECT_EQ(total_by(entry, table), least) << entry << ": " << workers << " by " << jobs;
  }
}

TEST(TunedAssignment, ANegativePayLateInALargeTableIsIllegal) {
  PayTable table = distances(side, side / 2, 1e5, 0);
  table.pay[side * (side - 1) + side / 2 - 1] = -1;
  EXPECT_EQ(total_by(builtin("assignment-jv"), table), PB_ILLEGAL);
}

}  // namespace assignment_entry_test
}  // namespace pb::test
