#include "report/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <span>

#include "record/pairing.hpp"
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

// Scores can lie far closer together than times.
std::string as_close_ratio(double ratio) {
  return ratio < 10 ? fmt::format("{:.3f}x", ratio) : as_ratio(ratio);
}

std::string column_title(const std::string& label, const std::string& unit,
                         std::optional<Better> better = {}) {
  return loggable(shortened(unit.empty() ? label : fmt::format("{} ({})", label, unit), 40)) +
         (!better                   ? ""
          : better == Better::lower ? ", lower wins"
                                    : ", higher wins");
}

std::string score_interval_cell(const EntryResult& entry) {
  if (!entry.score_interval) return "";
  return fmt::format("{}-{}", format_score(entry.score_interval->low),
                     format_score(entry.score_interval->high));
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

std::vector<std::string> tie_meanings(const Board& board) {
  std::vector<std::string> meanings;
  if (std::ranges::count(board.entries, Tie::level, &EntryResult::tie) > 0) {
    meanings.push_back(
        fmt::format("level: it was measured to be within {:g}% of every entry that it ties with",
                    100 * (board.score ? board.score->margin : time_margin)));
  }
  if (std::ranges::count(board.entries, Tie::undecided, &EntryResult::tie) == 0) return meanings;
  meanings.push_back(
      fmt::format("undecided: {} before the bench could tell whether this entry is better than, "
                  "worse than or level with an entry that it ties with{}",
                  !board.is_finished()                  ? "the run was interrupted"
                  : board.stopping() == Stopping::fixed ? "the rounds ran out"
                                                        : "the time budget ran out",
                  board.stopping() == Stopping::fixed || !board.is_finished()
                      ? ""
                      : "; a larger --budget may settle the tie"));
  return meanings;
}

std::string verdict_cell(const EntryResult& entry) {
  const std::string verdict(to_string(entry.verdict));
  return entry.notes.empty() ? verdict : fmt::format("{} ({})", verdict, joined(entry.notes, ", "));
}

}  // namespace

std::vector<Column> leaderboard_columns(const Board& board) {
  using Entry = const EntryResult&;
  using Figure = std::optional<double>;
  using enum Column::Role;
  std::vector<Column> columns;
  const auto add = [&](const std::string& title, const std::function<std::string(Entry)>& cell,
                       const std::function<Figure(Entry)>& key, Column::Role role = other) {
    Column column{title, key != nullptr, role};
    for (Entry each : board.entries) {
      column.cells.push_back(cell(each));
      column.keys.push_back(key ? key(each) : std::nullopt);
    }
    const bool always = key == nullptr;
    if (always || !std::ranges::all_of(column.cells, &std::string::empty))
      columns.push_back(std::move(column));
  };
  const auto add_figure = [&](const std::string& title, std::string (*format)(double),
                              const std::function<Figure(Entry)>& figure,
                              Column::Role role = other) {
    add(
        title,
        [&](Entry e) {
          const Figure value = figure(e);
          return value ? format(*value) : "";
        },
        figure, role);
  };

  const auto low = [](const std::optional<Interval>& i) { return i ? Figure(i->low) : Figure(); };

  add(
      "Place", place_of,
      [](Entry e) { return e.rank ? Figure(e.rank->best + e.rank->worst) : Figure(); }, place);
  add("Entry", &EntryResult::name, nullptr, entry);
  if (const std::optional<Score>& score = board.score) {
    add_figure(column_title(score->label, score->unit, score->better), format_score,
               &EntryResult::score, measure);
    add(
        "95% interval", score_interval_cell, [&](Entry e) { return low(e.score_interval); },
        interval);
  } else {
    add_figure("Time", as_time, &EntryResult::ns_per_case, measure);
    add(
        "95% interval", interval_cell, [&](Entry e) { return low(e.ns_interval); }, interval);
  }
  add_figure("vs best", board.score ? as_close_ratio : as_ratio,
             [&](Entry e) { return relative_cost(e, board.entries.front(), board.score); });
  if (board.score) add_figure("Time", as_time, &EntryResult::ns_per_case);
  add_figure("Speed-up", as_ratio, &EntryResult::speedup);
  add(
      "Change", change_of, [](Entry e) { return e.change ? e.change->ratio : Figure(); }, change);
  if (board.clock != all_in_clock)
    add_figure(board.threads > 1 ? "CPU time" : "All-in", as_time,
               &EntryResult::all_in_ns_per_case);
  for (const FigureLabel& figure : board.figures)
    add_figure(column_title(figure.label, figure.unit, figure.better), format_number,
               [&](Entry e) { return e.figure(figure.key); });
  if (board.rounds == 0)
    add("Checks", checks_cell, [](Entry e) { return Figure(total_checks(e).passed); });
  add_figure("Size", as_size, &EntryResult::code_bytes);
  add_figure(
      "Elegance", [](double score) { return fmt::format("{}", score); },
      [](Entry e) { return e.contestant ? e.contestant->elegance : Figure(); });
  add("Late", lateness_of,
      [](Entry e) { return e.contestant ? Figure(e.contestant->late_s) : Figure(); });
  if (std::ranges::any_of(board.entries, [](Entry e) { return e.tie.has_value(); }))
    add("Tie", tie_of, nullptr);
  add("Verdict", verdict_cell, nullptr, verdict);
  return columns;
}

std::vector<Column> family_columns(const Board& board) {
  constexpr std::size_t most_families = 16;
  std::set<std::string> families;
  Column names{"Entry", false, Column::Role::entry};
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

std::string label_of(const Score& score) { return column_title(score.label, score.unit); }

std::string score_text(double value, const Score& score) {
  return format_score(value) +
         (score.unit.empty() ? "" : " " + loggable(shortened(score.unit, 40)));
}

std::string place_of(const EntryResult& entry) {
  if (!entry.rank) return "";
  if (entry.rank->best == entry.rank->worst) return std::to_string(entry.rank->best);
  return fmt::format("{}-{}", entry.rank->best, entry.rank->worst);
}

std::string tie_of(const EntryResult& entry) {
  return !entry.tie ? "" : entry.tie == Tie::level ? "level" : "undecided";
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

std::string regression_of(const Board& board, const EntryResult& entry) {
  const Change& change = entry.change.value();
  const bool is_within = board.baseline && board.baseline->started.empty();
  const std::string earlier =
      is_within ? entry.predecessor.value_or(board.reference.value_or("")) : "in the baseline";
  if (is_failure(entry.verdict)) {
    return fmt::format("passed {}{}, and now gets {}", is_within ? "as " : "", earlier,
                       to_string(entry.verdict));
  }
  if (!change.ratio) return "could not be timed against its earlier version";
  const std::string range = change.interval
                                ? fmt::format("{} to {}", as_percent(change.interval->low),
                                              as_percent(change.interval->high))
                                : "too few rounds to be sure";
  if (change.undecided) {
    return fmt::format("may {} than {}: the change is {} ({})",
                       board.score ? "score worse" : "take longer", earlier,
                       as_percent(*change.ratio), range);
  }
  return fmt::format("{} {} {} than {} ({})", board.score ? "scores" : "takes",
                     as_percent(*change.ratio).substr(1), board.score ? "worse" : "longer", earlier,
                     range);
}

std::vector<std::string> footnotes_of(const Board& board) {
  std::vector<std::string> notes = tie_meanings(board);
  for (const auto& [note, meaning] : board.note_meanings)
    notes.push_back(fmt::format("{}: {}", note, meaning));
  if (std::ranges::count(board.entries, Verdict::unsupported, &EntryResult::verdict) > 0)
    notes.emplace_back(
        "unsupported: it does not support some of this suite's cases, so it has no place");
  if (!board.baseline) return notes;

  const Baseline& baseline = *board.baseline;
  notes.push_back(baseline.started.empty()
                      ? "Change: compared with the entry's earlier version on this board; a figure "
                        "in brackets may be only measurement noise"
                      : "Change: compared with the run of " + baseline.started);
  if (!baseline.anchors.empty())
    notes.back() += fmt::format(
        ", as {} relative to the built-ins; a figure in brackets may be only measurement noise",
        board.score ? "how much worse it scores" : "time");
  if (!baseline.missing.empty()) {
    notes.push_back("Only in the baseline: " + shortened(joined(baseline.missing, ", "), 500));
  }
  return notes;
}

std::string series_name(const Board& board, const EntryResult& entry) {
  const std::string suite = board.challenge + "/" + board.suite + "/";
  return fmt::format(
      "{}{}/{}/{}", board.workload.starts_with(suite) ? "" : suite, board.workload,
      printable(board.clock) + (board.threads > 1 ? fmt::format("-{}", board.threads) : ""),
      entry.name);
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
  if (board.rounds == 0) return board.is_finished() ? "checked, not timed" : "not finished";
  std::string text = fmt::format("{} on the {} clock", counted(rounds_run(board), "round"),
                                 printable(board.clock));
  if (board.threads > 1) text += " with " + counted(board.threads, "thread");
  if (const std::optional<Score>& score = board.score)
    text += fmt::format(", ranked by the {} {}",
                        score->better == Better::lower ? "lowest" : "highest", label_of(*score));
  if (board.reference) text += ", speed-ups over " + *board.reference;
  if (!board.is_finished()) text += ", not finished";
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
  if (!record.complete) parts.emplace_back("interrupted");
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
