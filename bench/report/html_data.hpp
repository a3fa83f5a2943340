#pragma once

#include <span>
#include <string>

#include "report/history.hpp"

namespace pb {

// What the page's scripts draw from, as JSON that is safe inside a <script> element:
// {"record": figures, and as each `showcase` the picture to play; "trends": a Trend or null for
// each board}.
std::string page_data(const Record& record, std::span<const std::optional<Trend>> trends);

}  // namespace pb
