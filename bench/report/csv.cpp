#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include "record/pairing.hpp"
#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/csv_cells.hpp"
#include "report/renderers.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string number_cell(std::optional<double> number, int decimals = 0) {
  return number ? fmt::format("{:.{}f}", *number, decimals) : "";
}

using Row = std::vector<std::pair<std::string, std::string>>;

// A place is two columns, because a spreadsheet reads 2-3 as a date.
Row row_of(const std::optional<Award>& overall, const Board& board, const EntryResult& e) {
  using Figure = std::optional<double>;
  const auto low = [](const std::optional<Interval>& i) { return i ? Figure(i->low) : Figure(); };
  const auto high = [](const std::optional<Interval>& i) { return i ? Figure(i->high) : Figure(); };
  const CheckGroup checks = total_checks(e);
  const ContestantInfo known = e.contestant.value_or(ContestantInfo{});
  const auto criterion = [&](const std::optional<Award>& award) {
    return standing_in(award, e.name).empty() ? "" : text_cell(award->decided_by.value_or(""));
  };
  const bool changed = e.change && e.change->ratio;
  return {{"challenge", text_cell(board.challenge)},
          {"suite", text_cell(board.suite)},
          {"name", text_cell(e.name)},
          {"author", text_cell(e.author.value_or(""))},
          {"builtin", e.builtin ? "yes" : "no"},
          {"verdict", std::string(to_string(e.verdict))},
          {"rank_best", e.rank ? std::to_string(e.rank->best) : ""},
          {"rank_worst", e.rank ? std::to_string(e.rank->worst) : ""},
          {"checks_passed", std::to_string(checks.passed)},
          {"checks_tried", std::to_string(checks.tried)},
          {"clock", text_cell(board.clock)},
          {"ns_per_case", number_cell(e.ns_per_case, 2)},
          {"ns_low", number_cell(low(e.ns_interval), 2)},
          {"ns_high", number_cell(high(e.ns_interval), 2)},
          {"ratio_to_best",
           number_cell(
               e.ns_per_case ? relative_cost(e, board.entries.front(), board.score) : Figure(), 4)},
          {"speedup", number_cell(e.speedup, 6)},
          {"speedup_low", number_cell(low(e.speedup_interval), 6)},
          {"speedup_high", number_cell(high(e.speedup_interval), 6)},
          {"change_percent", changed ? number_cell(100 * (*e.change->ratio - 1), 1) : ""},
          {"regression", !e.change              ? ""
                         : e.change->regression ? "yes"
                                                : "no"},
          {"all_in_ns_per_case", number_cell(e.all_in_ns_per_case, 2)},
          {"moves_per_case", number_cell(e.figure(moves_figure), 2)},
          {"setup_ns", number_cell(e.setup_ns)},
          {"peak_memory_bytes", number_cell(e.peak_memory_bytes)},
          {"code_bytes", number_cell(e.code_bytes)},
          {"notes", text_cell(joined(e.notes, " "))},
          {"detail", text_cell(e.detail)},
          {"award", standing_in(overall, e.name)},
          {"decided_by", criterion(overall)},
          {"board_award", standing_in(board.award, e.name)},
          {"board_decided_by", criterion(board.award)},
          {"postmark", text_cell(known.postmark)},
          {"late_s", e.contestant ? std::to_string(known.late_s) : ""},
          {"elegance", known.elegance ? fmt::format("{}", *known.elegance) : ""}};
}

// Those of all the boards, each in its suite's order.
std::vector<std::string> families_in(const Record& record) {
  constexpr std::size_t most = 200;
  std::vector<std::string> families;
  const auto add = [&](const std::string& family) {
    if (families.size() < most && std::ranges::count(families, family) == 0)
      families.push_back(family);
  };
  for (const Board& board : record.boards) {
    std::ranges::for_each(board.families, add);
    for (const EntryResult& entry : board.entries) {
      for (const auto& [family, ns] : entry.family_ns) add(family);
    }
  }
  return families;
}

Row with_families(Row row, std::span<const std::string> families, const EntryResult& entry) {
  for (const std::string& family : families) {
    const auto time = entry.family_ns.find(family);
    row.emplace_back(text_cell("ns " + family),
                     time == entry.family_ns.end() ? "" : number_cell(time->second, 2));
  }
  return row;
}

// The figures that the boards show, but for the one that has a fixed column.
std::set<std::string> figures_in(const Record& record) {
  std::set<std::string> keys;
  for (const Board& board : record.boards) {
    for (const FigureLabel& figure : board.figures) keys.insert(figure.key);
  }
  keys.erase(moves_figure);
  return keys;
}

Row with_figures(Row row, const std::set<std::string>& keys, const EntryResult& entry) {
  for (const std::string& key : keys)
    row.emplace_back(text_cell("figure " + key), number_cell(entry.figure(key), 6));
  return row;
}

// These columns are there only if a board needs them.
Row with_score_and_threads(Row row, const Record& record, const Board& board,
                           const EntryResult& e) {
  if (std::ranges::any_of(record.boards,
                          [](const Board& each) { return each.score.has_value(); })) {
    const std::optional<Interval>& interval = e.score_interval;
    row.insert(row.end(), {{"score", number_cell(e.score, 6)},
                           {"score_low", interval ? number_cell(interval->low, 6) : ""},
                           {"score_high", interval ? number_cell(interval->high, 6) : ""}});
  }
  if (std::ranges::any_of(record.boards, [](const Board& each) { return each.threads > 1; }))
    row.emplace_back("threads", std::to_string(board.threads));
  return row;
}

template <typename Part>
std::string line_of(const Row& row, Part part) {
  std::string line;
  for (const auto& cell : row) line += fmt::format("{},", std::invoke(part, cell));
  line.pop_back();
  return line + "\r\n";
}

}  // namespace

std::string to_csv(const Record& record) {
  const std::vector<std::string> families = families_in(record);
  const std::set<std::string> figures = figures_in(record);
  const bool has_hand_ins = std::ranges::any_of(record.boards, [](const Board& board) {
    return std::ranges::any_of(board.entries,
                               [](const EntryResult& e) { return e.hand_in.has_value(); });
  });
  const auto whole_row = [&](const Board& board, const EntryResult& entry) {
    const Row fixed =
        with_score_and_threads(row_of(award_of(record, board), board, entry), record, board, entry);
    Row row = with_figures(with_families(fixed, families, entry), figures, entry);
    row.emplace_back("tie", tie_of(entry));
    if (has_hand_ins) {
      const HandIn hand_in = entry.hand_in.value_or(HandIn{});
      row.insert(row.end(), {{"id", text_cell(hand_in.id)},
                             {"sent", text_cell(hand_in.sent)},
                             {"marked_late", hand_in.marked_late ? "yes" : "no"}});
    }
    return row;
  };
  // Without the byte-order mark, Excel does not read UTF-8.
  std::string text = "\ufeff" + line_of(whole_row({}, {}), &Row::value_type::first);
  for (const Board& board : record.boards) {
    for (const EntryResult& entry : board.entries)
      text += line_of(whole_row(board, entry), &Row::value_type::second);
  }
  return text;
}

}  // namespace pb
