#pragma once

// What the judge is given for one board.

#include "cli/planning/run_options.hpp"
#include "judge/scheduling/context.hpp"
#include "support/hidden_files.hpp"

namespace pb {

// The workload's traits, with room for any one of these puzzles too.
Workload::Traits traits_for(const Workload& workload, const Puzzles& puzzles);

// A context for confined runners of these entrants, with no rounds yet.
Context make_context(const Invocation& invocation, const Arguments& arguments,
                     const Package& package, const Workload& workload, const std::string& suite,
                     std::uint64_t seed, std::span<const Entrant> entrants,
                     const HiddenFiles& hidden, const Puzzles& puzzles = {});

}  // namespace pb
