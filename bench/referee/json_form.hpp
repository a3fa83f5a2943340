#pragma once

// Cases and answers as JSON, for a package that has no text form of its own. A case is an object
// with a key for each argument. An output or a scratch array is given by its length.

#include "referee/case.hpp"

namespace pb::referee {

// On one line.
std::string case_as_json(const PbCase& c);

// Adds the file's cases to the list. `model` is any case, and gives the arguments' kinds and types.
void read_json_cases(const NamedText& file, const PbCase& model, PbList& list);

Solution answer_as_json(const PbCase& c, const PbAnswer& answer);

}  // namespace pb::referee
