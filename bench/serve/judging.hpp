#pragma once

// Works through the queue. A submission is first checked, which gives its verdict soon, and then
// timed beside its neighbours on the board. What a run found is stored in one transaction or not at
// all, so whatever happens to the server, each submission is judged once.

#include <thread>

#include "serve/live.hpp"

namespace pb {

class Judging {
 public:
  // Keeps the calling thread, and any that it starts later, off the cores that are timed on.
  explicit Judging(Live& live);
  Judging(const Judging&) = delete;
  Judging& operator=(const Judging&) = delete;
  ~Judging();

 private:
  // Each returns false if there was nothing to do.
  bool check_next();
  bool time_next();
  bool run_final();
  bool time_afresh();

  void work(const std::function<bool()>& step);

  Live& live_;
  std::vector<int> timed_cores_;
  std::vector<int> checking_cores_;  // none for the server's own
  bool times_singly_ = false;        // after a failure, so that one entry cannot hold up the rest
  std::vector<std::thread> threads_;
};

}  // namespace pb
