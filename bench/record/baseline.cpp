#include "record/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "record/blend.hpp"
#include "record/pairing.hpp"
#include "record/regression_gate.hpp"

namespace pb {
namespace {

constexpr double alpha = 0.05;

double drift_of(const Measure& measure) { return measure ? 5 * measure->margin : usual_drift; }

std::optional<double> half_width(const std::optional<Interval>& interval) {
  if (!interval || interval->low <= 0 || interval->high < interval->low) return std::nullopt;
  return std::log(interval->high / interval->low) / 2;
}

std::optional<double> combined(std::optional<double> a, std::optional<double> b) {
  if (!a || !b) return std::nullopt;
  return std::hypot(*a, *b);
}

struct Pair {
  const EntryResult* now;
  const EntryResult* before;

  [[nodiscard]] bool has_same_files() const { return now->has_same_files(*before); }
};

// A record without samples gives one row, from its medians. No rows if the entry was not timed.
LogRatios log_ratios(Pair entry, std::span<const Pair> anchors, const EntryResult* Pair::*run,
                     const Measure& measure) {
  std::map<std::uint32_t, std::vector<double>> by_round;
  for (const Pair& anchor : anchors) {
    const Pairing pairing = pair_up(*(entry.*run), *(anchor.*run), measure);
    for (std::size_t i = 0; i < pairing.ratios.size(); ++i)
      by_round[pairing.rounds[i]].push_back(std::log(pairing.ratios[i]));
  }
  LogRatios rows;
  for (auto& [round, row] : by_round) {
    if (row.size() == anchors.size()) rows.push_back(std::move(row));
  }
  if (!rows.empty() || anchors.empty()) return rows;
  rows.emplace_back();
  for (const Pair& anchor : anchors) {
    const std::optional<double> only = relative_cost(*(entry.*run), *(anchor.*run), measure);
    if (!only) return {};
    rows.back().push_back(std::log(*only));
  }
  return rows;
}

// Half the width of the interval of the median of these logarithms.
std::optional<double> sampling_error(const EntryResult& entry, const std::vector<double>& logs) {
  if (entry.samples.empty()) return half_width(entry.ns_interval);
  const std::optional<Interval> interval = SignTest(alpha, Stopping::fixed).interval(logs);
  return interval ? std::optional((interval->high - interval->low) / 2) : std::nullopt;
}

// How far the estimate would move if the wrong anchor had been the one to change its own speed.
double disagreement(const std::array<LogRatios, 2>& runs, double estimate) {
  double widest = 0;
  for (std::size_t k = 0; k < runs[0].front().size(); ++k) {
    std::vector<double> only(runs[0].front().size());
    only[k] = 1;
    widest = std::max(widest, std::abs(median(blended(runs[0], only)) -
                                       median(blended(runs[1], only)) - estimate));
  }
  return widest;
}

void estimate_change(Pair entry, std::vector<Pair> anchors, const Measure& measure,
                     Change& change) {
  std::erase_if(anchors, [&](const Pair& anchor) { return anchor.now == entry.now; });
  // A built-in from another build of the bench may have changed speed itself.
  const bool trusted = std::ranges::any_of(anchors, &Pair::has_same_files);
  if (trusted) std::erase_if(anchors, [](const Pair& anchor) { return !anchor.has_same_files(); });

  const std::array runs{log_ratios(entry, anchors, &Pair::now, measure),
                        log_ratios(entry, anchors, &Pair::before, measure)};
  if (runs[0].empty() || runs[1].empty()) return;
  const std::vector<double> weights = steadiest_weights(runs);
  const std::vector<double> now = blended(runs[0], weights);
  const std::vector<double> before = blended(runs[1], weights);
  const double estimate = median(now) - median(before);
  if (!(std::abs(estimate) < 30)) return;
  change.ratio = std::exp(estimate);

  const std::optional<double> sampling =
      combined(sampling_error(*entry.now, now), sampling_error(*entry.before, before));
  if (!sampling) return;
  const double error = std::min(
      std::hypot(*sampling, drift_of(measure), trusted ? 0 : disagreement(runs, estimate)), 30.0);
  change.interval = {std::exp(estimate - error), std::exp(estimate + error)};
}

std::string why_unlike(const Record& baseline, const Board& board) {
  for (const Board& old : baseline.boards) {
    if (old.challenge != board.challenge || old.suite != board.suite) continue;
    if (old.workload != board.workload) {
      return fmt::format("The baseline's workload is {}, and this one is {}", old.workload,
                         board.workload);
    }
    if (old.threads != board.threads)
      return fmt::format("The baseline has --threads {}, and this run {}", old.threads,
                         board.threads);
    return fmt::format("The baseline is on the {} clock, and this run on {}", old.clock,
                       board.clock);
  }
  return fmt::format("The baseline has no board for {} / {}", board.challenge, board.suite);
}

}  // namespace

std::vector<std::string> common_anchors(const Board& a, const Board& b) {
  std::vector<std::string> names;
  for (const EntryResult& entry : a.entries) {
    if (!entry.ns_per_case || !entry.is_unchanging()) continue;
    const EntryResult* other = b.entry_named(entry.name);
    if (other != nullptr && other->ns_per_case && other->is_unchanging())
      names.push_back(entry.name);
  }
  return names;
}

void compare_with(const Record& baseline, std::optional<double> gate_percent, Board& board) {
  forget_comparison(board);
  const auto warn = [&](const std::string& message) {
    board.warnings.push_back({"not-compared", message});
  };

  const auto old =
      std::ranges::find_if(baseline.boards, [&](const Board& each) { return each.is_like(board); });
  if (old == baseline.boards.end()) {
    warn(why_unlike(baseline, board) +
         ", so nothing was compared. Use this run as the next baseline.");
    if (gate_percent) board.baseline = {baseline.started, {}, {}, gate_percent};
    return apply_gate(board);
  }
  board.baseline = {baseline.started, common_anchors(board, *old), {}, gate_percent};
  std::vector<Pair> anchors;
  for (const std::string& name : board.baseline->anchors)
    anchors.push_back({board.entry_named(name), old->entry_named(name)});

  for (EntryResult& entry : board.entries) {
    Change& change = entry.change.emplace();
    const EntryResult* before = old->entry_named(entry.name);
    if (before == nullptr) continue;
    change.verdict_before = before->verdict;
    change.same_files = Pair{&entry, before}.has_same_files();
    estimate_change({&entry, before}, anchors, board.score, change);
  }
  for (const EntryResult& before : old->entries) {
    if (board.entry_named(before.name) == nullptr) board.baseline->missing.push_back(before.name);
  }

  if (anchors.empty() && board.rounds > 0) {
    warn(
        "No built-in was timed both here and in the baseline, so only verdicts were compared. Time "
        "both runs with the built-ins.");
  }
  apply_gate(board);
}

}  // namespace pb
