#pragma once

#include "challenges/assignment/referee/problem.hpp"
#include "challenges/common/function_case.hpp"
#include "scramblers/assignment/pay_table.hpp"

namespace pb::assignment {

CasePtr make_case(PayTable table);
CasePtr make_case(Problem problem);

// An illegal case: `workers` is 0 or less.
CasePtr without_workers(std::int32_t workers);

}  // namespace pb::assignment
