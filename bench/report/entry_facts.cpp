#include "report/entry_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/awards.hpp"
#include "report/cells.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {

std::vector<std::pair<std::string, std::string>> entry_facts(const Board& board,
                                                             const EntryResult& entry) {
  std::vector<std::pair<std::string, std::string>> facts;
  const auto add = [&](const char* label, std::string value) {
    facts.emplace_back(label, std::move(value));
  };
  if (entry.rank) {
    add("place", fmt::format("{} of {}, counting the built-in entries", place_of(entry),
                             std::ranges::count_if(board.entries, [](const EntryResult& e) {
                               return e.rank.has_value();
                             })));
  }
  if (const std::string standing = standing_in(board.award, entry.name); !standing.empty()) {
    add("award", fmt::format("{}, decided by {}", standing, board.award->decided_by.value_or("")));
  }
  if (const std::string late = lateness_of(entry); !late.empty()) add("late", "by " + late);
  if (board.score && entry.score) {
    add("score", fmt::format("{} for {}, where {} is better", format_score(*entry.score),
                             label_of(*board.score),
                             board.score->better == Better::lower ? "lower" : "higher"));
  }
  if (entry.ns_per_case) add("time", format_time(Nanoseconds(*entry.ns_per_case)) + " for a case");
  std::vector<std::pair<std::string, double>> families(entry.family_ns.begin(),
                                                       entry.family_ns.end());
  std::ranges::stable_sort(families, {}, [&](const auto& family) {
    return std::ranges::find(board.families, family.first);
  });
  for (const auto& [family, ns] : families)
    add("", format_time(Nanoseconds(ns)) + " for " + family);
  if (board.threads > 1 && entry.all_in_ns_per_case)
    add("CPU time", format_time(Nanoseconds(*entry.all_in_ns_per_case)) + " for a case");
  for (const FigureLabel& figure : board.figures) {
    if (const std::optional<double> value = entry.figure(figure.key))
      add("figure", std::string(trimmed(fmt::format("{}: {} {}", figure.label,
                                                    format_number(*value), figure.unit))));
  }
  if (entry.speedup) add("speed-up", format_number(*entry.speedup) + "x over the reference");
  for (const CheckGroup& group : entry.checks) {
    add(&group == &entry.checks.front() ? "checks" : "",
        fmt::format("{}: {} of {} passed", group.name, format_count(group.passed),
                    format_count(group.tried)));
  }
  if (entry.setup_ns) add("set-up", format_time(Nanoseconds(*entry.setup_ns)));
  if (entry.peak_memory_bytes) add("memory", format_bytes(*entry.peak_memory_bytes));
  if (entry.code_bytes) add("size", format_bytes(*entry.code_bytes));
  for (const std::string& compiler : entry.compiled_with) add("compiler", compiler);
  for (const std::string& note : entry.notes) {
    add("note", board.note_meanings.contains(note) ? board.note_meanings.at(note) : note);
  }
  if (entry.verdict == Verdict::unsupported)
    add("happened",
        "it returned PB_UNSUPPORTED, so it has no place on this board, but it has not failed");
  return facts;
}

}  // namespace pb
