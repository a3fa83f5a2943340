#pragma once

#include "challenges/exact-cover/puzzle.hpp"
#include "challenges/function/search.hpp"

namespace pb::exact_cover {

CallPtr make_call(Puzzle puzzle, const SearchCall::Terms& terms);

inline std::size_t solution_bytes_of(const Instance& instance) {
  return (std::size_t{instance.primary} + 1) * sizeof(std::uint32_t);
}

}  // namespace pb::exact_cover
