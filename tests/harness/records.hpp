#pragma once

// Made-up records, for testing what is done with them.

#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb::test {

// Each is trouble in some format.
const std::vector<std::string>& hostile_texts();

// Sixty rounds, each within 1% of `ns`.
EntryResult timed_entry(const std::string& name, double ns, bool builtin = false);

// With `text` in every field that an entry or its author controls.
EntryResult failed_entry(const std::string& name, const std::string& text);

// One ranked board.
Record record_of(std::vector<EntryResult> entries,
                 const std::string& started = "2027-01-10T09:00:00Z");

// A passing and a failing entry for each hostile text, which is in the board's own fields too.
Record hostile_record();

// One entry in ten fails.
Record crowded_record(std::size_t entries);

}  // namespace pb::test
