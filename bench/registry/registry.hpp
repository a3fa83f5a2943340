#pragma once

#include <span>
#include <string_view>

#include "challenges/challenge.hpp"

namespace pb {

std::span<const Challenge* const> all_challenges();

// What the entries of any of them export.
std::vector<std::string> all_functions();

// These throw UsageError, listing the names that there are. An empty suite name is the default.
const Challenge& challenge_named(std::string_view name);
std::string suite_named(const Challenge& challenge, std::string_view name);

}  // namespace pb
