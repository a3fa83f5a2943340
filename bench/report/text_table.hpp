#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/cells.hpp"

namespace pb {

// The cells of each row, the titles first, padded so that the columns line up. The cells must be
// printable. The last column is not padded on its right.
std::vector<std::vector<std::string>> aligned_rows(std::span<const Column> columns);

}  // namespace pb
