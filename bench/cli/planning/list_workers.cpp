#include "cli/planning/list_workers.hpp"

#include "judge/launching/machine.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

std::size_t length_of_lines(std::string_view text, std::size_t lines) {
  std::size_t end = 0;
  for (; lines > 0 && end < text.size(); --lines)
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  return end;
}

}  // namespace

ListWorkers::ListWorkers(std::size_t cores, SolverMaker make_solver)
    : make_solver_(std::move(make_solver)) {
  for (const int core : cores_for(cores)) threads_.emplace_back(&ListWorkers::work, this, core);
}

ListWorkers::~ListWorkers() {
  const std::scoped_lock lock(mutex_);
  is_over_ = true;
  has_news_.notify_all();
}

std::future<std::vector<Stretch>> ListWorkers::solve(NamedText part) {
  Job job([this, part = std::move(part)](std::unique_ptr<Solver>& solver) mutable {
    return solve_part(solver, std::move(part));
  });
  std::future<std::vector<Stretch>> result = job.get_future();
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  has_news_.notify_one();
  return result;
}

// Its processes inherit its core, and end if the thread does.
void ListWorkers::work(int core) {
  try_cores(0, {&core, 1});
  std::unique_ptr<Solver> solver;
  for (;;) {
    std::unique_lock lock(mutex_);
    has_news_.wait(lock, [&] { return is_over_ || !jobs_.empty(); });
    if (is_over_) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job(solver);
  }
}

std::vector<Stretch> ListWorkers::solve_part(std::unique_ptr<Solver>& solver, NamedText part) {
  if (!solver) {
    const std::scoped_lock lock(setting_up_);
    solver = make_solver_();
  }
  part.text = as_utf8(part.name, std::move(part.text));
  std::vector<Stretch> stretches;
  // Asking at every line would be slow for a file that is no list at all.
  for (std::size_t to_skip = 1; !part.text.empty();) {
    Puzzles many = solver->workload().read_many(part);
    const std::size_t bytes = many.bytes > 0 ? many.bytes : length_of_lines(part.text, to_skip);
    to_skip = many.bytes > 0 ? 1 : 8 * to_skip;
    NamedText rest{part.name, part.text.substr(bytes), part.first_line};
    part.text.resize(bytes);
    if (!rest.text.empty()) rest.first_line += std::ranges::count(part.text, '\n');
    Stretch& stretch = stretches.emplace_back(
        Stretch{std::exchange(part, std::move(rest)), std::nullopt, many.notes});
    if (many.bytes == 0) continue;
    {
      const std::scoped_lock lock(setting_up_);
      solver->take(std::move(many));
    }
    stretch.answers = solver->solve(0).solution;
  }
  return stretches;
}

}  // namespace pb
