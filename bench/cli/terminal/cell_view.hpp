#pragma once

#include <string>
#include <vector>

#include "record/picture.hpp"

namespace pb {

// A frame as lines of text. `rows` has the number of the cell at each place, or -1 for a blank. A
// cell shows the digit of its fill, and in `colour` has that fill behind it.
std::string cell_view(const std::vector<std::vector<std::int64_t>>& rows, const Scene& scene,
                      const Frame& frame, bool colour);

}  // namespace pb
