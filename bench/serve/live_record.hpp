#pragma once

// The record of a live board, in which each entry is named after its submission.

#include <set>

#include "record/record.hpp"
#include "serve/store.hpp"

namespace pb {

std::string entry_name(Id submission);

// 0 for a built-in or the reference.
Id submission_of(const EntryResult& entry);

// On how many boards.
std::size_t passes_of(const Record& record, Id submission);

// It passes on more boards, or on as many and is no slower. A `holder` of 0 passes on none.
bool displaces(const Record& record, Id challenger, Id holder);

// Ranks each board again without the other submissions.
void keep_only(Record& record, const std::set<Id>& submissions);

// Fills in its verdict and its feedback, which has no place in it, since that will change.
void take_result(const Record& record, const std::string& author, Submission& submission);

}  // namespace pb
