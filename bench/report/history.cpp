#include "report/history.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "record/baseline.hpp"
#include "record/pairing.hpp"

namespace pb {
namespace {

constexpr std::string_view carried_over = "carried-over";

}  // namespace

Record take_latest(std::vector<Record>& records) {
  std::ranges::stable_sort(records, {}, &Record::started);
  Record latest = std::move(records.back());
  records.pop_back();
  for (auto older = records.rbegin(); older != records.rend(); ++older) {
    for (const Board& board : older->boards) {
      const bool is_superseded = std::ranges::any_of(latest.boards, [&](const Board& newer) {
        return newer.challenge == board.challenge && newer.suite == board.suite;
      });
      if (is_superseded) continue;
      latest.boards.push_back(board);
      if (is_carried_over(board)) continue;
      // Not the seed: --redact could not find it in this sentence later.
      latest.boards.back().warnings.push_back(
          {std::string(carried_over), fmt::format("This board is from the earlier run of {}, on "
                                                  "{}. Run it again to bring it up to date.",
                                                  older->started, older->machine.cpu)});
    }
  }
  // The record must not claim to withhold cases that an older board shows.
  if (latest.redacted) redact(latest);
  return latest;
}

bool is_carried_over(const Board& board) {
  return std::ranges::count(board.warnings, carried_over, &Warning::code) > 0;
}

std::optional<Trend> trend_of(const Board& board, const Record& record,
                              std::span<const Record> earlier) {
  Trend trend;
  std::vector<const Board*> runs;
  const auto add_run = [&](const Record& run, const Board& each) {
    if (!each.is_like(board) || each.rounds == 0 || is_carried_over(each)) return;
    runs.push_back(&each);
    trend.started.push_back(run.started);
  };
  for (const Record& run : earlier) {
    for (const Board& each : run.boards) add_run(run, each);
  }
  add_run(record, board);
  if (runs.size() < 2) return std::nullopt;
  trend.title = fmt::format("History over {} runs", runs.size());

  std::vector<std::string> anchors = common_anchors(board, board);
  for (const Board* run : runs) {
    const std::vector<std::string> shared = common_anchors(board, *run);
    std::erase_if(anchors,
                  [&](const std::string& name) { return std::ranges::count(shared, name) == 0; });
  }
  // A score is shown as it is, since it is on a scale of its own.
  if (!anchors.empty() && !board.score) trend.anchor = anchors.front();

  trend.values.resize(board.entries.size());
  for (const Board* run : runs) {
    const EntryResult* anchor = trend.anchor ? run->entry_named(*trend.anchor) : nullptr;
    for (std::size_t i = 0; i < board.entries.size(); ++i) {
      const EntryResult* then = run->entry_named(board.entries[i].name);
      trend.values[i].push_back(then == nullptr     ? std::nullopt
                                : anchor != nullptr ? relative_cost(*then, *anchor)
                                : board.score       ? then->score
                                                    : then->ns_per_case);
    }
  }
  return trend;
}

}  // namespace pb
