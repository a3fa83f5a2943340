#pragma once

// Who each contestant is, and whether they were in time.

#include <span>

#include "contest/contest_file.hpp"
#include "record/record.hpp"
#include "submission/entrant.hpp"

namespace pb {

struct Contestants {
  struct Known {
    std::optional<std::string> author;
    ContestantInfo particulars;
  };

  std::map<std::string, Known> by_name;
  std::vector<Warning> warnings;
  std::optional<Course> course;    // if the contest is graded
  std::vector<std::string> notes;  // for the organiser alone

  // Gives the board's contestants their particulars, and the board the warnings.
  void annotate(Board& board) const;
};

// Of the candidates that are contestants. Those whose download has no real name get the roster's.
// Throws UsageError, as it does if one has a deadline and no postmark: copying or unzipping resets
// a file's time, so that cannot stand in.
Contestants match_roster(const ContestFile& contest, std::span<Candidate> candidates);

// Throws UsageError if the stored results hold anyone to a deadline by the time of a file.
void require_postmarks(const Record& record);

}  // namespace pb
