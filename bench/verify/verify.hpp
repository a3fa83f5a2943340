#pragma once

// What `bench challenge verify` asks of a suite. Each check gives the problems that it finds, as
// sentences.

#include "judge/scheduling/session.hpp"

namespace pb {

using Problems = std::vector<std::string>;

// The same seed must give the same cases, in `twin` too, which is the same suite in another
// process. Another seed must give others.
Problems seed_problems(const Workload& workload, const Workload& twin, std::uint64_t seed);

// An entry that remembers its answers must gain little.
Problems repeat_problems(const Workload& workload, std::uint64_t seed);

// Near the figures of this entry, the score must not gain from a longer time, or from a figure that
// is worse by its own direction.
Problems score_problems(const Context& context, std::span<const FigureLabel> figures,
                        const EntryResult& entry);

// Empty, junk, stale, slightly changed and constant answers must be refused. `solver` gives the
// right ones. With `several_answers`, a changed answer may happen to be right too. Throws
// EntryFailed.
Problems forgery_problems(const Context& context, const Entrant& solver, bool several_answers);

}  // namespace pb
