#include "report/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "record/pairing.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

std::string time_cell(std::optional<double> ns) { return ns ? format_time(Nanoseconds(*ns)) : ""; }

std::string ratio_cell(std::optional<double> ratio) {
  return ratio ? format_number(*ratio) + "x" : "";
}

std::string interval_cell(const EntryResult& entry) {
  if (!entry.ns_interval || !entry.ns_per_case) return "";
  return format_time_range(Nanoseconds(entry.ns_interval->low),
                           Nanoseconds(entry.ns_interval->high), Nanoseconds(*entry.ns_per_case));
}

std::string checks_cell(const EntryResult& entry) {
  const CheckGroup total = total_checks(entry);
  if (total.tried == 0) return "";
  return fmt::format("{} of {}", format_count(total.passed), format_count(total.tried));
}

std::string verdict_cell(const EntryResult& entry) {
  const std::string verdict(to_string(entry.verdict));
  return entry.notes.empty() ? verdict : fmt::format("{} ({})", verdict, joined(entry.notes, ", "));
}

}  // namespace

std::vector<Column> leaderboard_columns(const Board& board) {
  std::vector<Column> columns;
  const auto add = [&](const char* title, bool numeric,
                       const std::function<std::string(const EntryResult&)>& cell) {
    Column column{title, numeric};
    for (const EntryResult& entry : board.entries) column.cells.push_back(cell(entry));
    if (!std::ranges::all_of(column.cells, &std::string::empty))
      columns.push_back(std::move(column));
  };
  using Entry = const EntryResult&;

  add("Place", true, place_of);
  add("Entry", false, [](Entry e) { return e.name; });
  add("Time", true, [](Entry e) { return time_cell(e.ns_per_case); });
  add("95% interval", true, interval_cell);
  add("vs best", true, [&](Entry e) { return ratio_cell(ratio_to_best(board, e)); });
  add("Speed-up", true, [](Entry e) { return ratio_cell(e.speedup); });
  if (board.clock == Clock::solve) {
    add("All-in", true, [](Entry e) { return time_cell(e.all_in_ns_per_case); });
  } else {
    add("Solve", true, [](Entry e) {
      return e.figures.contains("solve_ns") ? time_cell(e.figures.at("solve_ns")) : "";
    });
  }
  add("Moves", true,
      [](Entry e) { return e.moves_per_case ? format_number(*e.moves_per_case) : ""; });
  if (board.rounds == 0) add("Checks", true, checks_cell);
  add("Size", true, [](Entry e) { return e.code_bytes ? format_bytes(*e.code_bytes) : ""; });
  add("Verdict", false, verdict_cell);
  return columns;
}

std::string place_of(const EntryResult& entry) {
  if (!entry.rank) return "";
  if (entry.rank->best == entry.rank->worst) return std::to_string(entry.rank->best);
  return fmt::format("{}-{}", entry.rank->best, entry.rank->worst);
}

std::optional<double> ratio_to_best(const Board& board, const EntryResult& entry) {
  const EntryResult& best = board.entries.front();
  if (const auto paired = pair_up(entry, best).ratio()) return paired;
  if (!entry.ns_per_case || best.ns_per_case.value_or(0) <= 0) return std::nullopt;
  return *entry.ns_per_case / *best.ns_per_case;
}

CheckGroup total_checks(const EntryResult& entry) {
  CheckGroup total;
  for (const CheckGroup& group : entry.checks) {
    total.passed += group.passed;
    total.tried += group.tried;
  }
  return total;
}

std::string title_of(const Board& board) { return board.challenge + " / " + board.suite; }

std::string method_of(const Board& board) {
  if (board.rounds == 0) return "checked, not timed";
  std::string text =
      fmt::format("{} on the {} clock", counted(board.rounds, "round"), to_string(board.clock));
  if (board.reference) text += ", speed-ups over " + *board.reference;
  if (!board.reliable) text += ", not reliable";
  return text;
}

std::string conditions_of(const Record& record) {
  const Sandbox& sandbox = record.sandbox;
  std::vector<std::string> parts;
  if (record.seed) parts.push_back("seed " + *record.seed);
  if (!record.machine.cpu.empty()) parts.push_back(record.machine.cpu);
  parts.emplace_back(sandbox.landlock && sandbox.seccomp ? "confined by Landlock and seccomp"
                     : sandbox.landlock                  ? "confined by Landlock only"
                     : sandbox.seccomp                   ? "confined by seccomp only"
                                                         : "not confined");
  if (!record.complete) parts.emplace_back("interrupted");
  return joined(parts, ", ");
}

std::vector<std::pair<std::string, std::string>> failure_fields(const Failure& failure) {
  std::vector<std::pair<std::string, std::string>> fields{
      {"case", failure.puzzle ? *failure.puzzle + "\n(" + failure.about + ")" : failure.about},
      {"happened", failure.happened},
      {"expected", failure.expected},
      {"last output", std::string(trimmed(failure.output))},
      {"reproduce", failure.reproduce.value_or("")}};
  std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
  return fields;
}

}  // namespace pb
