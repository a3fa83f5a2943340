#pragma once

// A board's figures in words, shared by the reports that people read. Nothing here is escaped.

#include <optional>
#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb {

struct Column {
  // A title may be a package's, so it says nothing of this. The measure is what the board ranks by.
  enum class Role : std::uint8_t { other, place, entry, measure, interval, change, verdict };

  std::string title;
  bool numeric = false;
  Role role = Role::other;
  std::vector<std::string> cells;           // one for each entry; empty where there is no figure
  std::vector<std::optional<double>> keys;  // to sort a numeric column by
};

// The leaderboard: place, entry, the figures that this board has, and last the verdict.
std::vector<Column> leaderboard_columns(const Board& board);

// The entry, then its time in each family of cases. Nothing if the board has no families. An entry
// that was not timed has empty cells.
std::vector<Column> family_columns(const Board& board);

// "Length (km)".
std::string label_of(const Score& score);

// "23.104 km".
std::string score_text(double value, const Score& score);

// "2", or "2-3" for a tie.
std::string place_of(const EntryResult& entry);

// "level", "undecided" or nothing.
std::string tie_of(const EntryResult& entry);

// "+12%", "new", "fixed", or nothing without a baseline.
std::string change_of(const EntryResult& entry);

// Why the entry tripped the regression gate, as a sentence without its name.
std::string regression_of(const Board& board, const EntryResult& entry);

// Sentences that belong under the table: the notes' meanings, and what it was compared with.
std::vector<std::string> footnotes_of(const Board& board);

// A name for one entry's series of times, which changes whenever they cease to be comparable.
std::string series_name(const Board& board, const EntryResult& entry);

// Over all the groups of the gate.
CheckGroup total_checks(const EntryResult& entry);

// The contest's title, or "Puzzlebench leaderboard".
std::string title_of(const Record& record);

// "cube / random".
std::string title_of(const Board& board);

// "60 rounds on the solve clock".
std::string method_of(const Board& board);

// "seed 8841", "AMD EPYC", "confined by Landlock and seccomp".
std::vector<std::string> conditions_of(const Record& record);

// The parts of an entry's failure, each with a label, in the order in which to show them.
std::vector<std::pair<std::string, std::string>> failure_fields(const EntryResult& entry);

}  // namespace pb
