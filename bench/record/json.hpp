#pragma once

#include <string>

#include "record/record.hpp"

namespace pb {

enum class Spacing : std::uint8_t { readable, none };

// Always valid JSON: bytes that are not UTF-8 are spelt out, and a figure that is not finite is
// null.
std::string to_json(const Record& record, Spacing spacing = Spacing::readable);

// Passes over keys that it does not know. Throws UsageError, with `name` and the place of the
// fault, if the text is damaged, is no record, or is in a newer format.
Record from_json(std::string_view text, const std::string& name);

Record read_record(const std::string& path);

}  // namespace pb
