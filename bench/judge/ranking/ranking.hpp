#pragma once

// Places, from the samples alone.

#include <span>

#include "record/pairing.hpp"

namespace pb {

// The chance of error allowed to each pair, so that a board of `entries` has 5% in all.
double pair_alpha(std::size_t entries);

enum class Lead : std::uint8_t { none, first, second };

// One entry leads if the whole interval of their ratio clears a margin, and its total is better
// too, so that being fast between rare stalls wins nothing. It never leads one beside which the
// board shows a better figure.
Lead who_leads(const EntryResult& first, const EntryResult& second, double alpha,
               const Measure& measure = {});

// Whether the rounds pin down their ratio. If not, that neither leads says nothing of them.
bool is_tested(const EntryResult& first, const EntryResult& second, double alpha,
               const Measure& measure = {});

// Gives each entry the range from 1 + (those that lead it) to N - (those that it leads). Ties do
// not chain: A can lead C while B ties with both.
void rank(std::span<EntryResult* const> entries, const Measure& measure = {});

}  // namespace pb
