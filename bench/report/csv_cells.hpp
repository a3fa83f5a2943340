#pragma once

#include <string>
#include <string_view>

namespace pb {

// Whether a spreadsheet would take it for a formula.
bool starts_formula(std::string_view text);

// With any quotes that it needs, and in such a way that a spreadsheet keeps it as it is.
std::string text_cell(std::string_view raw);

}  // namespace pb
