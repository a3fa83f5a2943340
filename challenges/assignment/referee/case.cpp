#include "challenges/assignment/referee/case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "challenges/common/grid.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

class JobsCase final : public FunctionCase {
 public:
  JobsCase(PayTable pay, std::int32_t workers, std::optional<Problem> typed = std::nullopt)
      : table_(std::move(pay)), workers_(workers), problem_(std::move(typed)) {
    const auto negative =
        std::ranges::find_if(table_.pay, [](std::int32_t each) { return each < 0; });
    if (workers < 1) {
      illegal_ = {"a table with no workers", "there must be at least one worker"};
    } else if (negative != table_.pay.end()) {
      const auto cell = static_cast<std::size_t>(negative - table_.pay.begin());
      illegal_ = {"a negative pay",
                  fmt::format("the pay of {} for {} is {}", problem().worker_name(cell / size()),
                              problem().job_name(cell % size()),
                              problem().shown(cell / size(), cell % size()))};
    }
  }

  void add_arguments(PbCase* c) const override {
    PbAddInteger(c, "workers", workers_);
    puzzlebench::add_input(c, "pay", table_.pay);
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    return size() * sizeof(std::uint32_t);
  }

  bool prepare() const override {
    if (!least_ && !illegal_) least_ = least_total(table_);
    return true;
  }

  [[nodiscard]] std::optional<Fault> referee(const Returned& returned) const override {
    const auto jobs = view_as<std::uint32_t>(returned.output);
    std::vector<bool> taken(size());
    std::int64_t total = 0;
    for (std::size_t worker = 0; worker < size(); ++worker) {
      const std::uint32_t job = jobs[worker];
      if (job >= size() || taken[job]) {
        return wrong_answer(
            job >= size() ? "left a worker without a job" : "gave a job to two workers",
            fmt::format("job_of_worker[{}] has {}.", worker, written_word(job)),
            fmt::format("each of the jobs 0 to {} once", size() - 1));
      }
      taken[job] = true;
      total += table_.at(worker, job);
    }
    prepare();
    if (returned.value == total && total == least_) return std::nullopt;
    Fault fault = wrong_answer(
        total != least_ ? "there is a cheaper assignment" : "did not return its assignment's total",
        fmt::format("It returned {}, and its assignment costs {}.", returned.value, total),
        fmt::format("a total of {}", *least_));
    fault.frames = frames(jobs);
    return fault;
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    const std::vector<std::uint32_t> jobs =
        problem().exact_jobs(view_as<std::uint32_t>(returned.output));
    Solution solution = problem().described(jobs);
    if (solution.exists) solution.frames = frames(jobs);
    return solution;
  }

  [[nodiscard]] CaseText text() const override {
    if (size() == 0) return {fmt::format("workers={}", workers_), "no table"};
    std::vector<std::string> rows;
    for (std::size_t worker = 0; worker < size(); ++worker) {
      rows.push_back(fmt::format(
          "{}", fmt::join(std::span(table_.pay).subspan(worker * size(), size()), " ")));
    }
    return {joined(rows, "\n"), "a row of pay for each of " + counted(size(), "worker"),
            joined(rows, " / ")};
  }

  [[nodiscard]] Picture picture() const override {
    if (size() == 0 || !is_drawable()) return {};
    return {grid().scene(), frames({})};
  }

  // Without some workers and as many jobs; then with smaller numbers.
  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    const auto add_without = [&](std::size_t first_worker, std::size_t first_job,
                                 std::size_t count) {
      calls.push_back(
          make_case(PayTable::of(size() - count, [&](std::size_t worker, std::size_t job) {
            return table_.at(worker < first_worker ? worker : worker + count,
                             job < first_job ? job : job + count);
          })));
    };
    constexpr std::size_t few = 8;
    for (std::size_t count = size() / 2; count > 0 && size() > few; count /= 2) {
      add_without(0, 0, count);
      add_without(size() - count, size() - count, count);
    }
    for (std::size_t cell = 0; size() > 1 && size() <= few && cell < size() * size(); ++cell) {
      add_without(cell / size(), cell % size(), 1);
    }
    if (size() > 0 && std::ranges::max(table_.pay) > 9) {
      calls.push_back(make_case(PayTable::of(size(), [&](std::size_t worker, std::size_t job) {
        return table_.at(worker, job) / 2;
      })));
    }
    return calls;
  }

 private:
  [[nodiscard]] std::size_t size() const { return table_.workers; }

  // A generated table has none until it is shown.
  [[nodiscard]] const Problem& problem() const {
    if (!problem_) problem_ = Problem{size(), size(), {table_.pay.begin(), table_.pay.end()}};
    return *problem_;
  }

  [[nodiscard]] bool is_drawable() const {
    return Grid{problem().workers + 1, problem().jobs + 1}.is_drawable();
  }

  [[nodiscard]] Grid grid() const {
    const Problem& typed = problem();
    Grid result{typed.workers + 1, typed.jobs + 1};
    for (std::size_t job = 0; job < typed.jobs; ++job) {
      result.label_length = std::max(result.label_length, display_width(typed.job_name(job)));
    }
    for (std::size_t worker = 0; worker < typed.workers; ++worker) {
      result.first_length = std::max(result.first_length, display_width(typed.worker_name(worker)));
      for (std::size_t job = 0; job < typed.jobs; ++job) {
        result.label_length = std::max(result.label_length, typed.shown(worker, job).size());
      }
    }
    return result;
  }

  [[nodiscard]] std::vector<Frame> frames(std::span<const std::uint32_t> jobs) const {
    if (!is_drawable()) return {};
    const Problem& typed = problem();
    const Grid shape = grid();
    Frame start = shape.blank_frame("start");
    for (std::size_t cell = 0; cell < start.fills.size(); ++cell) {
      const std::size_t row = cell / shape.columns;
      const std::size_t column = cell % shape.columns;
      if (row == 0 || column == 0) {
        start.fills[cell] = tint::heading;
        if (cell == 0) continue;
        start.labels[cell] = row == 0 ? typed.job_name(column - 1) : typed.worker_name(row - 1);
        continue;
      }
      start.labels[cell] = typed.shown(row - 1, column - 1);
      if (table_.at(row - 1, column - 1) < 0) start.fills[cell] = tint::wrong;
    }
    std::vector<Frame> result{std::move(start)};
    for (std::size_t worker = 0; worker < std::min(jobs.size(), typed.workers); ++worker) {
      if (jobs[worker] >= typed.jobs) continue;
      if (shape.is_small()) result.push_back(result.back());
      result.back().caption = shape.is_small() ? typed.worker_name(worker) : "solved";
      result.back().fills[(worker + 1) * shape.columns + jobs[worker] + 1] = tint::chosen;
    }
    return result;
  }

  PayTable table_;  // as the entry gets it
  std::int32_t workers_;
  mutable std::optional<Problem> problem_;
  mutable std::optional<std::int64_t> least_;
};

}  // namespace

CasePtr make_case(PayTable table) {
  const auto workers = static_cast<std::int32_t>(table.workers);
  return std::make_shared<JobsCase>(std::move(table), workers);
}

CasePtr make_case(Problem problem) {
  PayTable table = problem.for_entry();
  const auto workers = static_cast<std::int32_t>(table.workers);
  return std::make_shared<JobsCase>(std::move(table), workers, std::move(problem));
}

CasePtr without_workers(std::int32_t workers) {
  return std::make_shared<JobsCase>(PayTable{}, workers);
}

}  // namespace pb::assignment
