#pragma once

// A referee and a runner on each core, which solve the plain lines of a long list.

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "cli/planning/solver.hpp"

namespace pb {

// Some lines of the list, in UTF-8.
struct Stretch {
  NamedText lines;
  std::optional<Solution> answers;  // nothing if they must be read and solved one by one
  std::vector<std::string> notes;
};

class ListWorkers {
 public:
  // It is called on each worker's thread, by one at a time.
  using SolverMaker = std::function<std::unique_ptr<Solver>()>;

  ListWorkers(std::size_t cores, SolverMaker make_solver);
  ListWorkers(const ListWorkers&) = delete;
  ListWorkers& operator=(const ListWorkers&) = delete;
  ~ListWorkers();

  std::future<std::vector<Stretch>> solve(NamedText part);

 private:
  using Job = std::packaged_task<std::vector<Stretch>(std::unique_ptr<Solver>&)>;

  void work(int core);
  std::vector<Stretch> solve_part(std::unique_ptr<Solver>& solver, NamedText part);

  SolverMaker make_solver_;
  std::mutex setting_up_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::deque<Job> jobs_;
  bool is_over_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace pb
