#pragma once

// A contest's outcome in words. Nothing here is escaped.

#include "record/record.hpp"

namespace pb {

struct Announcement {
  std::string headline;  // "Winner: ada (Ada Byron), decided by speed", or "No winner"
  std::string reason;
  std::string mentions;  // a sentence, or nothing
};

// The contest's. Nothing if the record is of none.
std::optional<Announcement> announcement_of(const Record& record);

// A board's own, if it is one of the contest's several, or is from an earlier contest.
std::optional<Announcement> announcement_of(const Record& record, const Board& board);

// "winner", "honourable mention" or nothing.
std::string standing_in(const std::optional<Award>& award, const std::string& name);

// The contest's award, if it has been made.
std::optional<Award> award_of(const Record& record);

// The same, but nothing for a board of an earlier run, which had no part in it.
std::optional<Award> award_of(const Record& record, const Board& board);

// "2 d 3 h", "5 min 10 s"; nothing if it was in time.
std::string lateness_of(const EntryResult& entry);

}  // namespace pb
