#pragma once

// Packing puzzles as people draw them: a board, and pieces by their names or as pictures.

#include "challenges/exact-cover/referee/builder.hpp"

namespace pb::exact_cover {

// Returns false, having done nothing, if the file is in another form. Throws UsageError.
bool read_packings(Reading& reading);

}  // namespace pb::exact_cover
