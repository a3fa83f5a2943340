#include "record/regression_gate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "record/pairing.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

bool is_gated(const Board& board, const EntryResult& entry) {
  const bool is_yardstick = board.baseline->started.empty() && entry.name == board.reference;
  return !entry.is_unchanging() && !entry.has_note(note::earlier) && !is_yardstick;
}

// Two runs never agree closely enough to rule out a small slowdown, so between them doubt fails
// only a change that is well past the gate. Within one run, more rounds would have settled it.
void gate_entry(const Board& board, EntryResult& entry) {
  Change& change = *entry.change;
  const double percent = *board.baseline->gate_percent;
  if (change.verdict_before != Verdict::pass || entry.verdict != Verdict::pass) {
    change.regression = change.verdict_before == Verdict::pass && is_failure(entry.verdict);
    return;
  }
  if (change.same_files || board.rounds == 0) return;
  const bool seems_over = change.ratio > 1 + percent / 100;
  change.undecided = straddles(change, percent) && !(seems_over && change.is_clear());
  const bool is_doubt_enough = board.baseline->started.empty() || !change.ratio ||
                               *change.ratio > (1 + percent / 100) * (1 + usual_drift);
  change.regression = change.undecided ? is_doubt_enough : seems_over;
}

void warn_of(Board& board, const char* code, const std::vector<std::string>& names,
             std::string_view before, std::string_view after) {
  if (names.empty()) return;
  board.warnings.push_back(
      {code, fmt::format("{} {}{}", before, shortened(joined(names, ", "), 300), after)});
}

}  // namespace

bool is_of_comparison(const Warning& warning) {
  return warning.code == "not-compared" || warning.code == "not-gated" ||
         warning.code == "gate-undecided";
}

void forget_comparison(Board& board) {
  board.baseline.reset();
  for (EntryResult& entry : board.entries) entry.change.reset();
  std::erase_if(board.warnings, is_of_comparison);
}

const EntryResult* earlier_version(const Board& board, const EntryResult& entry) {
  if (entry.predecessor) return board.entry_named(*entry.predecessor);
  if (!board.reference || entry.name == board.reference || entry.is_unchanging() ||
      entry.has_note(note::earlier))
    return nullptr;
  return board.entry_named(*board.reference);
}

Change change_within(const Board& board, const EntryResult& entry, const EntryResult& earlier) {
  constexpr double gate_alpha = 0.01;
  const Pairing pairing = pair_up(entry, earlier, board.score);
  const bool same_source = entry.source_sha256 && entry.source_sha256 == earlier.source_sha256;
  return {.verdict_before = earlier.verdict,
          .ratio = pairing.ratio(),
          .interval = SignTest(gate_alpha, board.stopping()).interval(pairing.ratios),
          .same_files = same_source || entry.has_same_files(earlier)};
}

bool straddles(const Change& change, double gate_percent) {
  const double gate = 1 + gate_percent / 100;
  return !change.same_files &&
         (!change.interval || (change.interval->low <= gate && change.interval->high > gate));
}

void compare_within(std::optional<double> gate_percent, Board& board) {
  forget_comparison(board);
  board.baseline = {.gate_percent = gate_percent};
  for (EntryResult& entry : board.entries) {
    if (!is_gated(board, entry)) continue;
    const EntryResult* earlier = earlier_version(board, entry);
    entry.change = earlier == nullptr ? Change{} : change_within(board, entry, *earlier);
  }
  apply_gate(board);
}

void apply_gate(Board& board) {
  if (!board.baseline || !board.baseline->gate_percent) return;
  std::vector<std::string> without_past;
  std::vector<std::string> undecided;
  std::size_t gated = 0;
  for (EntryResult& entry : board.entries) {
    if (!is_gated(board, entry)) continue;
    if (entry.change) gate_entry(board, entry);
    const bool has_past = entry.change && entry.change->verdict_before;
    gated += has_past ? 1 : 0;
    if (has_past && entry.change->undecided) undecided.push_back(entry.name);
    if (entry.verdict == Verdict::pass &&
        (!has_past || entry.change->verdict_before != Verdict::pass))
      without_past.push_back(entry.name);
  }
  board.baseline->gated_nothing = gated == 0 && !without_past.empty();
  warn_of(board, "not-gated", without_past, "There is no earlier version that passes for",
          board.baseline->gated_nothing
              ? ". The regression gate has nothing else to compare, so it fails."
              : ", so the regression gate has nothing to compare that with.");
  warn_of(
      board, "gate-undecided", undecided, "The regression gate could not rule out a slowdown of",
      board.baseline->started.empty() ? ", so it fails. Raise --budget or --rounds."
                                      : ". Use --against, which times both versions in one run.");
}

bool fails_gate(const Record& record) {
  return std::ranges::any_of(record.boards, [](const Board& board) {
    return (board.baseline && board.baseline->gated_nothing) ||
           std::ranges::any_of(board.entries, [](const EntryResult& entry) {
             return entry.change && entry.change->regression;
           });
  });
}

}  // namespace pb
