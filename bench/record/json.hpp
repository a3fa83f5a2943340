#pragma once

#include <string>

#include "record/record.hpp"

namespace pb {

// Always valid JSON: bytes that are not UTF-8 are spelt out, and a figure that is not finite is
// null.
std::string to_json(const Record& record);

}  // namespace pb
