#pragma once

#include "scramblers/exact-cover/polyomino.hpp"

namespace pb::exact_cover {

// "pentominoes", "F I L", "3 x L4", "any dominoes". Throws UsageError, with the cause alone.
std::vector<Polyomino> pieces_named(std::string_view text);

}  // namespace pb::exact_cover
