#pragma once

// Whether a change to an entry may pass, and changes that are measured within one run.

#include <optional>

#include "record/record.hpp"

namespace pb {

// How far the times of two runs on one machine drift apart, in ways that neither can see from
// inside.
constexpr double usual_drift = 0.05;

bool is_of_comparison(const Warning& warning);

// A stored board may have been compared with something else before.
void forget_comparison(Board& board);

// The entry on this board that `entry` is to be held against: its predecessor, or else the
// reference. Null if there is none.
const EntryResult* earlier_version(const Board& board, const EntryResult& entry);

// From the rounds that both ran. The interval has a chance of error of 1%.
Change change_within(const Board& board, const EntryResult& entry, const EntryResult& earlier);

// Whether more rounds are needed to tell on which side of the gate it lies.
bool straddles(const Change& change, double gate_percent);

// Gives the board its `baseline`, and each entry its `change` against its earlier version there.
// Then it applies the gate, if there is one.
void compare_within(std::optional<double> gate_percent, Board& board);

// By the board's `baseline`. What it could not decide or compare, it warns of.
void apply_gate(Board& board);

bool fails_gate(const Record& record);

}  // namespace pb
