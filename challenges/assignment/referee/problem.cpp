#include "challenges/assignment/referee/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/common/json.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

// The square table whose cheapest assignments are the problem's best.
class Costs {
 public:
  explicit Costs(const Problem& problem) : problem_(problem) {
    Wide lowest = forbidden;
    bool any_forbidden = false;
    for (const Wide pay : problem.pay) {
      any_forbidden |= pay == forbidden;
      if (pay == forbidden) continue;
      highest_ = lowest == forbidden ? pay : std::max(highest_, pay);
      lowest = std::min(lowest, pay);
    }
    Wide dearest = std::max<Wide>(problem.maximise ? highest_ - lowest : highest_, 0);
    // One forbidden pair costs more than all the pairs of any assignment that has none.
    penalty_ = dearest * static_cast<Wide>(std::min(problem.workers, problem.jobs)) + 1;
    if (any_forbidden) dearest = penalty_;
    step_ = std::max<Wide>((dearest + INT32_MAX - 1) / INT32_MAX, 1);
  }

  [[nodiscard]] std::size_t side() const { return std::max(problem_.workers, problem_.jobs); }

  // A worker or a job that only makes the table square costs nothing.
  [[nodiscard]] Wide at(std::size_t worker, std::size_t job) const {
    if (worker >= problem_.workers || job >= problem_.jobs) return 0;
    const Wide pay = problem_.at(worker, job);
    if (pay == forbidden) return penalty_;
    return problem_.maximise ? highest_ - pay : pay;
  }

  [[nodiscard]] bool fits() const { return step_ == 1; }

  [[nodiscard]] std::int32_t rounded(std::size_t worker, std::size_t job) const {
    const Wide cost = at(worker, job);
    return static_cast<std::int32_t>(cost < 0 || fits() ? std::max<Wide>(cost, INT32_MIN)
                                                        : cost / step_);
  }

  [[nodiscard]] Wide total(std::span<const std::uint32_t> jobs) const {
    Wide sum = 0;
    for (std::size_t worker = 0; worker < jobs.size(); ++worker) sum += at(worker, jobs[worker]);
    return sum;
  }

 private:
  const Problem& problem_;
  Wide highest_ = 0;
  Wide penalty_ = 0;
  Wide step_ = 1;
};

Solution unsolvable(std::size_t allowed, std::size_t needed) {
  const std::string reason =
      fmt::format("too many pairs are forbidden: only {} of the {} needed can be made", allowed,
                  counted(needed, "pair"));
  return {.exists = false,
          .text = "unsolvable: " + reason,
          .json = json_object({{"reason", json_quoted(reason)}})};
}

}  // namespace

std::string Problem::worker_name(std::size_t worker) const {
  return worker_names.empty() ? fmt::format("worker {}", worker) : worker_names[worker];
}

std::string Problem::job_name(std::size_t job) const {
  return job_names.empty() ? fmt::format("job {}", job) : job_names[job];
}

std::string Problem::shown(std::size_t worker, std::size_t job) const {
  return at(worker, job) == forbidden ? "" : unit.show(at(worker, job));
}

PayTable Problem::for_entry() const {
  const Costs costs(*this);
  return PayTable::of(costs.side(), [&](std::size_t worker, std::size_t job) {
    return costs.rounded(worker, job);
  });
}

std::vector<std::uint32_t> Problem::exact_jobs(std::span<const std::uint32_t> found) const {
  const Costs costs(*this);
  if (costs.fits()) return {found.begin(), found.end()};
  std::vector<Wide> square;
  square.reserve(costs.side() * costs.side());
  for (std::size_t worker = 0; worker < costs.side(); ++worker) {
    for (std::size_t job = 0; job < costs.side(); ++job) square.push_back(costs.at(worker, job));
  }
  std::vector<std::uint32_t> best = cheapest_jobs(costs.side(), square);
  if (costs.total(found) == costs.total(best)) best.assign(found.begin(), found.end());
  return best;
}

Solution Problem::described(std::span<const std::uint32_t> chosen) const {
  Wide total = 0;
  std::string lines;
  std::vector<std::string> numbers;
  std::vector<std::string> pairs;
  const auto add_line = [&](const std::string& line) { lines += "\n  " + loggable(line); };
  for (std::size_t worker = 0; worker < chosen.size(); ++worker) {
    const std::uint32_t job = chosen[worker];
    if (worker >= workers) {
      add_line("no worker: " + job_name(job));
    } else if (job >= jobs) {
      add_line(worker_name(worker) + ": no job");
      numbers.emplace_back("null");
    } else if (at(worker, job) != forbidden) {
      total += at(worker, job);
      add_line(fmt::format("{}: {}, {}", worker_name(worker), job_name(job), shown(worker, job)));
      numbers.push_back(std::to_string(job));
      pairs.push_back(
          json_list(std::array{json_quoted(worker_name(worker)), json_quoted(job_name(job))}));
    }
  }
  if (pairs.size() < std::min(workers, jobs)) {
    return unsolvable(pairs.size(), std::min(workers, jobs));
  }
  return {.text = (maximise ? "greatest total " : "total ") + unit.show(total) + lines,
          .json = json_object({{"total", unit.json(total)},
                               {"jobs", json_list(numbers)},
                               {"names", json_list(pairs)}})};
}

}  // namespace pb::assignment
