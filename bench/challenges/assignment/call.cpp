#include "challenges/assignment/call.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "challenges/function/grid.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

class JobsCall final : public Call {
 public:
  JobsCall(Puzzle puzzle, std::int32_t workers) : puzzle_(std::move(puzzle)), workers_(workers) {
    const std::vector<std::int32_t>& pay = table().pay;
    const auto negative = std::ranges::find_if(pay, [](std::int32_t each) { return each < 0; });
    if (workers < 1) {
      illegal_ = {"a table with no workers", "there must be at least one worker"};
    } else if (negative != pay.end()) {
      const auto cell = static_cast<std::size_t>(negative - pay.begin());
      illegal_ = {"a negative pay",
                  fmt::format("the pay of {} for {} is {}", worker_name(cell / size()),
                              job_name(cell % size()), puzzle_.unit.show(*negative))};
    }
  }

  void pack(Packer& packer) const override {
    packer.scalars(workers_);
    packer.array(table().pay);
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    return size() * sizeof(std::uint32_t);
  }

  bool prepare() const override {
    if (!least_ && !illegal_) least_ = least_total(table());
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
      total += table().at(worker, job);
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
    const auto jobs = view_as<std::uint32_t>(returned.output);
    std::string text = "total " + puzzle_.unit.show(returned.value);
    std::vector<std::string> pairs;
    for (std::size_t worker = 0; worker < size(); ++worker) {
      const std::string job = job_name(jobs[worker]);
      text += "\n" + loggable(fmt::format("  {}: {}, {}", worker_name(worker), job,
                                          puzzle_.unit.show(table().at(worker, jobs[worker]))));
      pairs.push_back(fmt::format("[{},{}]", json_quoted(worker_name(worker)), json_quoted(job)));
    }
    return {.text = text,
            .json = fmt::format(R"({{"total":{},"jobs":[{}],"names":[{}]}})",
                                puzzle_.unit.json(returned.value), fmt::join(jobs, ","),
                                joined(pairs, ",")),
            .frames = frames(jobs)};
  }

  [[nodiscard]] CaseText text() const override {
    if (size() == 0) return {fmt::format("workers={}", workers_), "no table"};
    std::vector<std::string> rows;
    for (std::size_t worker = 0; worker < size(); ++worker) {
      rows.push_back(fmt::format(
          "{}", fmt::join(std::span(table().pay).subspan(worker * size(), size()), " ")));
    }
    return {joined(rows, "\n"), "a row of pay for each of " + counted(size(), "worker"),
            joined(rows, " / ")};
  }

  [[nodiscard]] Picture picture() const override {
    if (size() == 0 || !Grid{size() + 1, size() + 1}.is_drawable()) return {};
    return {grid().scene(), frames({})};
  }

  // Without some workers and as many jobs; then with smaller numbers.
  [[nodiscard]] std::vector<CallPtr> simpler() const override {
    std::vector<CallPtr> calls;
    const auto add_without = [&](std::size_t first_worker, std::size_t first_job,
                                 std::size_t count) {
      calls.push_back(
          make_call({PayTable::of(size() - count, [&](std::size_t worker, std::size_t job) {
            return table().at(worker < first_worker ? worker : worker + count,
                              job < first_job ? job : job + count);
          })}));
    };
    constexpr std::size_t few = 8;
    for (std::size_t count = size() / 2; count > 0 && size() > few; count /= 2) {
      add_without(0, 0, count);
      add_without(size() - count, size() - count, count);
    }
    for (std::size_t cell = 0; size() > 1 && size() <= few && cell < size() * size(); ++cell) {
      add_without(cell / size(), cell % size(), 1);
    }
    if (size() > 0 && std::ranges::max(table().pay) > 9) {
      calls.push_back(make_call({PayTable::of(size(), [&](std::size_t worker, std::size_t job) {
        return table().at(worker, job) / 2;
      })}));
    }
    return calls;
  }

 private:
  [[nodiscard]] const PayTable& table() const { return puzzle_.table; }
  [[nodiscard]] std::size_t size() const { return table().workers; }

  [[nodiscard]] std::string worker_name(std::size_t worker) const {
    return puzzle_.worker_names.empty() ? fmt::format("worker {}", worker)
                                        : puzzle_.worker_names[worker];
  }

  [[nodiscard]] std::string job_name(std::size_t job) const {
    return puzzle_.job_names.empty() ? fmt::format("job {}", job) : puzzle_.job_names[job];
  }

  [[nodiscard]] Grid grid() const {
    Grid result{size() + 1, size() + 1, puzzle_.unit.show(std::ranges::max(table().pay)).size()};
    for (std::size_t i = 0; i < size(); ++i) {
      result.label_length = std::max(result.label_length, display_width(job_name(i)));
      result.first_length = std::max(result.first_length, display_width(worker_name(i)));
    }
    return result;
  }

  [[nodiscard]] std::vector<Frame> frames(std::span<const std::uint32_t> jobs) const {
    const Grid shape = grid();
    if (!shape.is_drawable()) return {};
    Frame start = shape.blank_frame("start");
    for (std::size_t cell = 0; cell < start.fills.size(); ++cell) {
      const std::size_t row = cell / shape.columns;
      const std::size_t column = cell % shape.columns;
      if (row == 0 || column == 0) {
        start.fills[cell] = tint::heading;
        if (cell > 0) start.labels[cell] = row == 0 ? job_name(column - 1) : worker_name(row - 1);
        continue;
      }
      start.labels[cell] = puzzle_.unit.show(table().at(row - 1, column - 1));
      if (table().at(row - 1, column - 1) < 0) start.fills[cell] = tint::wrong;
    }
    std::vector<Frame> result{std::move(start)};
    for (std::size_t worker = 0; worker < jobs.size(); ++worker) {
      if (shape.is_small()) result.push_back(result.back());
      result.back().caption = shape.is_small() ? worker_name(worker) : "solved";
      result.back().fills[(worker + 1) * shape.columns + jobs[worker] + 1] = tint::chosen;
    }
    return result;
  }

  Puzzle puzzle_;
  std::int32_t workers_;
  mutable std::optional<std::int64_t> least_;
};

}  // namespace

CallPtr make_call(Puzzle puzzle) {
  const auto workers = static_cast<std::int32_t>(puzzle.table.workers);
  return std::make_shared<JobsCall>(std::move(puzzle), workers);
}

CallPtr without_workers(std::int32_t workers) {
  return std::make_shared<JobsCall>(Puzzle{}, workers);
}

}  // namespace pb::assignment
