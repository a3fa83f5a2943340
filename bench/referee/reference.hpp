#pragma once

// The package's reference entry, which runs here through the package's own driver. If it is a
// whole program, the judge runs it instead.

#include "referee/case.hpp"

namespace pb::referee {

bool has_reference();

// Worked out once, and kept with the case. Whatever goes wrong is the package's mistake.
const PbAnswer& reference_answer(const PbCase& c);

void keep_reference_output(const PbCase& c, std::span<const std::byte> answer);

// Whether a check has ever asked for one.
bool is_reference_needed();

// The first difference from the reference's answer. What the reference leaves unwritten is not
// compared.
std::optional<Fault> difference_from_reference(const PbCase& c, const PbAnswer& answer);

}  // namespace pb::referee
