#pragma once

#include <memory>
#include <span>

#include "judge/scheduling/contender.hpp"

namespace pb {

// Runs rounds, and adds to each contender's result its samples, or else its failure.
class Race {
 public:
  // The rounds before `first_round` were run by an earlier judge. A round has at most so many
  // passes.
  Race(const Context& context, std::span<Contender> contenders, std::uint32_t first_round,
       std::uint32_t passes);
  Race(const Race&) = delete;
  Race& operator=(const Race&) = delete;
  ~Race();

  // The next round, for the contenders at these places. With none, it ends all their processes.
  void run(std::span<const std::size_t> runners);

 private:
  class Track;
  std::unique_ptr<Track> track_;
};

}  // namespace pb
