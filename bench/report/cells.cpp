#include "report/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <span>

#include "record/baseline.hpp"
#include "report/awards.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

std::string as_time(double ns) { return format_time(Nanoseconds(ns)); }
std::string as_ratio(double ratio) { return format_number(ratio) + "x"; }
std::string as_size(double bytes) { return format_bytes(static_cast<std::uint64_t>(bytes)); }

std::string as_percent(double ratio) {
  const auto percent =
      static_cast<std::uint64_t>(std::round(100 * std::abs(std::min(ratio, 1e15) - 1)));
  return (ratio < 1 && percent > 0 ? "-" : "+") + format_count(percent) + "%";
}

std::string column_title(const FigureLabel& figure) {
  const std::string unit = figure.unit.empty() ? "" : " (" + figure.unit + ")";
  return loggable(shortened(figure.label + unit, 40));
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

std::string case_cell(const Failure& failure) {
  constexpr std::size_t longest = 3000;
  if (!failure.puzzle) return failure.about;
  return shortened(*failure.puzzle, longest) +
         (failure.about.empty() ? "" : "\n(" + failure.about + ")");
}

std::string verdict_cell(const EntryResult& entry) {
  const std::string verdict(to_string(entry.verdict));
  return entry.notes.empty() ? verdict : fmt::format("{} ({})", verdict, joined(entry.notes, ", "));
}

}  // namespace

std::vector<Column> leaderboard_columns(const Board& board) {
  using Entry = const EntryResult&;
  using Figure = std::optional<double>;
  std::vector<Column> columns;
  const auto add = [&](const std::string& title, const std::function<std::string(Entry)>& cell,
                       const std::function<Figure(Entry)>& key = nullptr) {
    Column column{title, key != nullptr};
    for (Entry entry : board.entries) {
      column.cells.push_back(cell(entry));
      column.keys.push_back(key ? key(entry) : std::nullopt);
    }
    const bool always = key == nullptr;
    if (always || !std::ranges::all_of(column.cells, &std::string::empty))
      columns.push_back(std::move(column));
  };
  const auto add_figure = [&](const std::string& title, std::string (*format)(double),
                              const std::function<Figure(Entry)>& figure) {
    add(
        title,
        [&](Entry e) {
          const Figure value = figure(e);
          return value ? format(*value) : "";
        },
        figure);
  };

  add("Place", place_of,
      [](Entry e) { return e.rank ? Figure(e.rank->best + e.rank->worst) : Figure(); });
  add("Entry", &EntryResult::name);
  add_figure("Time", as_time, &EntryResult::ns_per_case);
  add("95% interval", interval_cell,
      [](Entry e) { return e.ns_interval ? Figure(e.ns_interval->low) : Figure(); });
  add_figure("vs best", as_ratio, [&](Entry e) { return relative_time(e, board.entries.front()); });
  add_figure("Speed-up", as_ratio, &EntryResult::speedup);
  add("Change", change_of, [](Entry e) { return e.change ? e.change->ratio : Figure(); });
  if (board.clock != all_in_clock) add_figure("All-in", as_time, &EntryResult::all_in_ns_per_case);
  for (const FigureLabel& figure : board.figures)
    add_figure(column_title(figure), format_number, [&](Entry e) { return e.figure(figure.key); });
  if (board.rounds == 0)
    add("Checks", checks_cell, [](Entry e) { return Figure(total_checks(e).passed); });
  add_figure("Size", as_size, &EntryResult::code_bytes);
  add_figure(
      "Elegance", [](double score) { return fmt::format("{}", score); },
      [](Entry e) { return e.contestant ? e.contestant->elegance : Figure(); });
  add("Late", lateness_of,
      [](Entry e) { return e.contestant ? Figure(e.contestant->late_s) : Figure(); });
  add("Verdict", verdict_cell);
  return columns;
}

std::vector<Column> family_columns(const Board& board) {
  constexpr std::size_t most_families = 16;
  std::set<std::string> families;
  Column names{"Entry"};
  for (const EntryResult& entry : board.entries) {
    names.cells.push_back(entry.name);
    for (const auto& [family, ns] : entry.family_ns) {
      if (families.size() < most_families) families.insert(family);
    }
  }
  if (families.empty()) return {};

  std::vector<Column> columns{names};
  for (const std::string& family : families) {
    Column& column = columns.emplace_back(Column{shortened(family, 40), true});
    for (const EntryResult& entry : board.entries) {
      const auto found = entry.family_ns.find(family);
      const bool timed = found != entry.family_ns.end();
      column.cells.push_back(timed ? as_time(found->second) : "");
      column.keys.push_back(timed ? std::optional(found->second) : std::nullopt);
    }
  }
  // The suite's order, or else "line 9" before "line 10".
  const auto order = [&](const Column& column) {
    const std::string_view title = column.title;
    return std::tuple(std::ranges::find(board.families, title),
                      title.substr(0, title.find_first_of("0123456789")), title.size(), title);
  };
  std::ranges::sort(std::span(columns).subspan(1), {}, order);
  return columns;
}

std::string place_of(const EntryResult& entry) {
  if (!entry.rank) return "";
  if (entry.rank->best == entry.rank->worst) return std::to_string(entry.rank->best);
  return fmt::format("{}-{}", entry.rank->best, entry.rank->worst);
}

std::string change_of(const EntryResult& entry) {
  if (!entry.change) return "";
  const Change& change = *entry.change;
  if (!change.verdict_before) return "new";
  if (is_failure(*change.verdict_before) != is_failure(entry.verdict)) {
    return is_failure(entry.verdict) ? "broke" : "fixed";
  }
  if (!change.ratio) return "";
  return change.is_clear() ? as_percent(*change.ratio) : "(" + as_percent(*change.ratio) + ")";
}

std::string regression_of(const EntryResult& entry) {
  const Change& change = entry.change.value();
  if (!change.ratio || !change.interval) {
    return fmt::format("passed in the baseline, and now gets {}", to_string(entry.verdict));
  }
  return fmt::format("takes {} longer than in the baseline ({} to {})",
                     as_percent(*change.ratio).substr(1), as_percent(change.interval->low),
                     as_percent(change.interval->high));
}

std::vector<std::string> footnotes_of(const Board& board) {
  std::vector<std::string> notes;
  for (const auto& [note, meaning] : board.note_meanings)
    notes.push_back(fmt::format("{}: {}", note, meaning));
  if (!board.baseline) return notes;

  const Baseline& baseline = *board.baseline;
  notes.push_back("Change: against the run of " + baseline.started);
  if (!baseline.anchors.empty())
    notes.back() += ", in time relative to the built-ins; a figure in brackets is within the noise";
  if (!baseline.missing.empty()) {
    notes.push_back("Only in the baseline: " + shortened(joined(baseline.missing, ", "), 500));
  }
  return notes;
}

std::string series_name(const Board& board, const EntryResult& entry) {
  const std::string suite = board.challenge + "/" + board.suite + "/";
  return fmt::format("{}{}/{}/{}", board.workload.starts_with(suite) ? "" : suite, board.workload,
                     printable(board.clock), entry.name);
}

CheckGroup total_checks(const EntryResult& entry) {
  CheckGroup total;
  for (const CheckGroup& group : entry.checks) {
    total.passed += group.passed;
    total.tried += group.tried;
  }
  return total;
}

std::string title_of(const Record& record) {
  return record.contest ? shortened(record.contest->title, 200) : "Puzzlebench leaderboard";
}

std::string title_of(const Board& board) { return board.challenge + " / " + board.suite; }

std::string method_of(const Board& board) {
  if (board.rounds == 0) return "checked, not timed";
  std::string text =
      fmt::format("{} on the {} clock", counted(board.rounds, "round"), printable(board.clock));
  if (board.reference) text += ", speed-ups over " + *board.reference;
  if (!board.reliable) text += ", not reliable";
  return text;
}

std::vector<std::string> conditions_of(const Record& record) {
  const Sandbox& sandbox = record.sandbox;
  std::vector<std::string> parts;
  if (record.seed) parts.push_back("seed " + *record.seed);
  if (!record.machine.cpu.empty()) parts.push_back(record.machine.cpu);
  if (!sandbox.mode.empty()) {
    parts.emplace_back(sandbox.landlock && sandbox.seccomp ? "confined by Landlock and seccomp"
                       : sandbox.landlock                  ? "confined by Landlock only"
                       : sandbox.seccomp                   ? "confined by seccomp only"
                                                           : "not confined");
  }
  if (record.rules) parts.push_back(*record.rules + " rules");
  for (const auto& [language, flags] : record.compile_flags)
    parts.push_back(fmt::format("{} flags {}", language, flags));
  if (record.contest && record.contest->deadline)
    parts.push_back("deadline " + *record.contest->deadline);
  if (record.shard)
    parts.push_back(fmt::format("shard {} of {}", record.shard->index, record.shard->count));
  if (!record.machines.empty())
    parts.push_back("merged from " + counted(record.machines.size(), "shard"));
  if (record.redacted) parts.emplace_back("seed and cases withheld");
  if (!record.complete) parts.emplace_back("interrupted before its last board");
  return parts;
}

std::vector<std::pair<std::string, std::string>> failure_fields(const EntryResult& entry) {
  if (!entry.failure) return {{"happened", entry.detail}};
  const Failure& failure = *entry.failure;
  std::vector<std::pair<std::string, std::string>> fields{
      {"case", case_cell(failure)},
      {"happened", failure.happened.empty() ? entry.detail : failure.happened},
      {"expected", failure.expected},
      {"last output", std::string(trimmed(failure.output))},
      {"reproduce", failure.reproduce.value_or("")}};
  std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
  return fields;
}

}  // namespace pb
