#pragma once

// What a whole program printed.

#include "referee/case.hpp"

namespace pb::referee {

std::string_view printed_in(const PbAnswer& answer);

// By bytes or by tokens, as the manifest has it.
std::optional<Fault> difference_in_output(std::string_view given, std::string_view right);

}  // namespace pb::referee
