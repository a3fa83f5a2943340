#pragma once

#include <string>
#include <utility>
#include <vector>

#include "record/record.hpp"

namespace pb {

// What a board says of one entry, apart from any failure. A fact with an empty label continues the
// one before. None names a rival.
std::vector<std::pair<std::string, std::string>> entry_facts(const Board& board,
                                                             const EntryResult& entry);

}  // namespace pb
