#pragma once

#include "challenges/common/search.hpp"
#include "scramblers/magic-search/completions.hpp"

namespace pb::magic_search {

// There are order * order givens, or none if the order is below 1.
CasePtr make_case(std::int32_t order, Cells givens, const SearchCase::SearchLimits& limits);

}  // namespace pb::magic_search
