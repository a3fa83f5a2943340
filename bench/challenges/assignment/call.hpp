#pragma once

#include "challenges/assignment/amounts.hpp"
#include "challenges/function/call.hpp"
#include "scramblers/assignment/pay_table.hpp"

namespace pb::assignment {

struct Puzzle {
  PayTable table;

  // Either may be empty.
  std::vector<std::string> worker_names;
  std::vector<std::string> job_names;
  Unit unit;
};

CallPtr make_call(Puzzle puzzle);

// An illegal case: `workers` is 0 or less.
CallPtr without_workers(std::int32_t workers);

}  // namespace pb::assignment
