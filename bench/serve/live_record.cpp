#include "serve/live_record.hpp"

#include <fmt/format.h>

#include "judge/ranking/rank_board.hpp"
#include "record/pairing.hpp"
#include "report/feedback.hpp"
#include "support/table_cells.hpp"

namespace pb {

std::string entry_name(Id submission) { return fmt::format("#{}", submission); }

Id submission_of(const EntryResult& entry) {
  return !entry.builtin && entry.name.starts_with('#')
             ? parse_number<Id>(entry.name.substr(1)).value_or(0)
             : 0;
}

std::size_t passes_of(const Record& record, Id submission) {
  return std::ranges::count_if(record.boards, [&](const Board& board) {
    const EntryResult* entry = board.entry_named(entry_name(submission));
    return entry != nullptr && entry->verdict == Verdict::pass;
  });
}

bool displaces(const Record& record, Id challenger, Id holder) {
  const std::size_t passes = passes_of(record, challenger);
  if (passes == 0 || passes != passes_of(record, holder)) return passes > passes_of(record, holder);
  double cost = 1;
  for (const Board& board : record.boards) {
    const EntryResult& later = *board.entry_named(entry_name(challenger));
    const EntryResult& earlier = *board.entry_named(entry_name(holder));
    cost *= relative_cost(later, earlier, board.score).value_or(1);
  }
  return cost <= 1;
}

void keep_only(Record& record, const std::set<Id>& submissions) {
  for (Board& board : record.boards) {
    board.withdrawn.clear();
    board.award.reset();
    const auto dropped = std::erase_if(board.entries, [&](const EntryResult& entry) {
      return submission_of(entry) != 0 && !submissions.contains(submission_of(entry));
    });
    if (dropped > 0) rank_board(board);
  }
  record.contest->award.reset();
}

void take_result(const Record& record, const std::string& author, Submission& submission) {
  Record own{.started = utc_text(time_now())};
  Verdict verdict = Verdict::pass;
  for (Board board : record.boards) {
    EntryResult entry = *board.entry_named(entry_name(submission.id));
    if (verdict == Verdict::pass) verdict = entry.verdict;
    entry.name = author;
    entry.unpacked = true;
    entry.rank.reset();
    board.award.reset();
    board.entries = {std::move(entry)};
    own.boards.push_back(std::move(board));
  }
  submission.verdict = to_string(verdict);
  submission.feedback = feedback_for(own, author);
}

}  // namespace pb
