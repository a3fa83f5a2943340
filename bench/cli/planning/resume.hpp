#pragma once

// Going on from a stored record.

#include "cli/terminal/options.hpp"
#include "record/record.hpp"

namespace pb {

// Reads any --resume, and lets what its run was given stand in for what was not given now. Unless
// another JSON report is asked for, it asks for that file again. Throws UsageError.
std::optional<Record> apply_resume(Arguments& arguments);

// For Record::options.
std::map<std::string, std::vector<std::string>> options_to_store(const Arguments& arguments);

// Gives `record` the earlier one's boards and start. Throws UsageError if it would judge by other
// limits, flags or rules.
void go_on_from(const Record& earlier, const std::string& path, Record& record);

// Throws UsageError unless the rounds of `wanted` can be added to those of `earlier`.
void require_like(const Board& earlier, const Board& wanted, const std::string& path);

}  // namespace pb
