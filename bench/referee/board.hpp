#pragma once

// The one board that this process referees, as the functions of referee.h see it.

#include <functional>

#include "workload/messages.hpp"

namespace pb::referee {

struct BoardState {
  RefereeSetup setup;
  bool has_own_families = false;  // RefereeOpen has named them
  bool is_open = false;
  bool has_checker = false;
  std::size_t first_line = 1;  // of the text that is being read
  std::vector<std::string> remarks;
  std::vector<Warning> warnings;

  // Tells the judge why the user's input will not do. It does not return.
  std::function<void(const std::string&)> reject;
};

BoardState& board();

}  // namespace pb::referee
