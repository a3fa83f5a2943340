#pragma once

// Pointers between a case's arrays. The referee wrote them for its own memory, and each copy of the
// case needs them moved.

#include "referee/case.hpp"

namespace pb::referee {

// Checks the places that the referee marked, once it has filled them, and gives them to their
// arrays.
void sort_pointers(PbCase& c);

// For a copy that has just been written, and that an entry will find at `seen`.
void move_pointers(const PbCase& c, std::byte* record, std::byte* answer, Addresses seen);

// Makes the pointers in a copy of an answer of use here, unless one leads out of the case. For a
// checker they lead into that copy. Otherwise they lead into the case's first values, so that equal
// answers have equal bytes.
std::optional<Fault> bring_pointers_back(const PbCase& c, std::span<std::byte> answer);

}  // namespace pb::referee
