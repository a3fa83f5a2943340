#pragma once

#include "challenges/function/search.hpp"
#include "scramblers/magic-search/completions.hpp"

namespace pb::magic_search {

// There are order * order givens, or none if the order is below 1.
CallPtr make_call(std::int32_t order, Cells givens, const SearchCall::Terms& terms);

}  // namespace pb::magic_search
