#pragma once

#include "challenges/assignment/problem.hpp"
#include "challenges/function/call.hpp"
#include "scramblers/assignment/pay_table.hpp"

namespace pb::assignment {

CallPtr make_call(PayTable table);
CallPtr make_call(Problem problem);

// An illegal case: `workers` is 0 or less.
CallPtr without_workers(std::int32_t workers);

}  // namespace pb::assignment
