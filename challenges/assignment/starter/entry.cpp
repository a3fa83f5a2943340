// The Hungarian method, in O(n^3). Workers join one at a time, each by the cheapest chain of
// handovers that ends at a free job, which Dijkstra's algorithm finds.
//
// Each job has a price, which is added to its pay. The prices keep every worker in a job that is
// cheapest for them, so no handover has a negative cost, and the final assignment is the best.
#include <puzzlebench/assignment.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace {

constexpr std::size_t nobody = SIZE_MAX;

struct Job {
  std::size_t number = 0;
  std::size_t worker = nobody;
  int64_t price = 0;
  int64_t distance = 0;     // the cost of the cheapest known chain to this job
  Job* previous = nullptr;  // the job before it in that chain
  bool is_settled = false;
};

// Returns the free job at the end of the cheapest chain.
Job& find_chain(std::span<Job> jobs, std::span<const int32_t> pay, std::size_t newcomer) {
  const auto cost = [&](std::size_t worker, const Job& job) {
    return pay[worker * jobs.size() + job.number] + job.price;
  };
  for (Job& job : jobs) {
    job.distance = cost(newcomer, job);
    job.previous = nullptr;
    job.is_settled = false;
  }
  while (true) {
    Job& nearest = *std::ranges::min_element(
        jobs, {}, [](const Job& job) { return std::pair(job.is_settled, job.distance); });
    if (nearest.worker == nobody) return nearest;
    nearest.is_settled = true;

    const int64_t after_leaving = nearest.distance - cost(nearest.worker, nearest);
    for (Job& job : jobs) {
      const int64_t distance = after_leaving + cost(nearest.worker, job);
      if (distance >= job.distance) continue;
      job.distance = distance;
      job.previous = &nearest;
    }
  }
}

void add_worker(std::span<Job> jobs, std::span<const int32_t> pay, std::size_t newcomer) {
  Job& end = find_chain(jobs, pay, newcomer);
  for (Job& job : jobs) {
    if (job.is_settled) job.price += end.distance - job.distance;
  }
  for (Job* job = &end; job; job = job->previous) {
    job->worker = job->previous ? job->previous->worker : newcomer;
  }
}

}  // namespace

PB_EXPORT int64_t AssignJobs(int32_t workers, const int32_t* pay, uint32_t* job_of_worker) {
  if (workers < 1) return PB_ILLEGAL;
  const auto n = static_cast<std::size_t>(workers);
  const std::span table(pay, n * n);
  if (std::ranges::min(table) < 0) return PB_ILLEGAL;

  std::vector<Job> jobs(n);
  for (std::size_t j = 0; j < n; ++j) jobs[j].number = j;
  for (std::size_t w = 0; w < n; ++w) add_worker(jobs, table, w);

  int64_t total = 0;
  for (const Job& job : jobs) {
    job_of_worker[job.worker] = static_cast<uint32_t>(job.number);
    total += table[job.worker * n + job.number];
  }
  return total;
}
