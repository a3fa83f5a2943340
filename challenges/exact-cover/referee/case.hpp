#pragma once

#include "challenges/common/search.hpp"
#include "challenges/exact-cover/referee/puzzle.hpp"

namespace pb::exact_cover {

CasePtr make_case(Puzzle puzzle, const SearchCase::SearchLimits& limits);

inline std::size_t solution_bytes_of(const Instance& instance) {
  return (std::size_t{instance.primary} + 1) * sizeof(std::uint32_t);
}

}  // namespace pb::exact_cover
