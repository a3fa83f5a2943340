#pragma once

// Set-ups that hang would each use up the whole limit in turn. So the slow ones wait it out side by
// side, and on other cores while the judge checks the rest.

#include <chrono>
#include <list>
#include <map>
#include <span>

#include "judge/scheduling/context.hpp"

namespace pb {

class WaitingRoom {
 public:
  // Starts each of these, and keeps those whose set-up is not over at once.
  WaitingRoom(const Context& context, std::span<const Entrant* const> entrants);

  [[nodiscard]] bool holds(const Entrant& entrant) const;

  // For between the judge's other work.
  void look_in();

  // Waits for all that it holds. Returns the failures of those that ran out of time.
  std::map<const Entrant*, EntryFailed> wait();

 private:
  struct Start {
    const Entrant* entrant;
    std::unique_ptr<Executor> executor;
    std::chrono::steady_clock::time_point seen;
    Seconds used{};
    std::size_t most_beside = 0;
  };

  void admit(const Entrant& entrant);
  void look(std::span<const int> cores, bool is_watching);
  [[nodiscard]] EntryFailed failure_of(const Start& start) const;
  void keep_within_memory();

  const Context& context_;
  std::vector<int> spare_cores_;
  std::list<Start> starts_;
  std::map<const Entrant*, EntryFailed> hangs_;
};

}  // namespace pb
