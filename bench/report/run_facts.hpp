#pragma once

#include <string>
#include <utility>
#include <vector>

#include "record/record.hpp"

namespace pb {

// What someone needs to repeat a run, as labels and values. The command names the organiser's
// files, so it is given only `with_command`, and a redacted record has none.
std::vector<std::pair<std::string, std::string>> run_facts(const Record& record, bool with_command);

}  // namespace pb
