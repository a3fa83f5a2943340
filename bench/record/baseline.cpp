#include "record/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "record/blend.hpp"
#include "record/pairing.hpp"

namespace pb {
namespace {

constexpr double alpha = 0.05;

// How far two runs on one machine drift apart, in ways that neither can see from inside.
double drift_of(const Measure& measure) { return measure ? 5 * measure->margin : 0.05; }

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

  [[nodiscard]] bool has_same_files() const {
    return now->sha256 && now->sha256 == before->sha256 &&
           now->library_sha256s == before->library_sha256s;
  }
};

// A record without samples gives one row, from its medians. No rows if the entry was not timed.
LogRatios log_ratios(Pair entry, std::span<const Pair> anchors, const EntryResult* Pair::*run,
                     const Measure& measure) {
  LogRatios rows;
  for (std::size_t k = 0; k < anchors.size(); ++k) {
    std::vector<double> ratios = pair_up(*(entry.*run), *(anchors[k].*run), measure).ratios;
    if (const auto only = ratios.empty() ? relative_cost(*(entry.*run), *(anchors[k].*run), measure)
                                         : std::nullopt)
      ratios = {*only};
    // A slow entry runs the first rounds, so equal places are equal rounds.
    rows.resize(k == 0 ? ratios.size() : std::min(rows.size(), ratios.size()));
    for (std::size_t round = 0; round < rows.size(); ++round)
      rows[round].push_back(std::log(ratios[round]));
  }
  return rows;
}

// Half the width of the interval of the median of these logarithms.
std::optional<double> sampling_error(const EntryResult& entry, const std::vector<double>& logs) {
  if (entry.samples.empty()) return half_width(entry.ns_interval);
  const std::optional<Interval> interval = median_interval(logs, alpha);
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

bool is_regression(const EntryResult& entry, double gate_percent) {
  const Change& change = *entry.change;
  if (entry.is_unchanging()) return false;
  if (change.verdict_before == Verdict::pass && is_failure(entry.verdict)) return true;
  return change.is_clear() && *change.ratio > 1 + gate_percent / 100;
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
  // A stored board may have been compared with something else before.
  board.baseline.reset();
  for (EntryResult& entry : board.entries) entry.change.reset();
  std::erase_if(board.warnings,
                [](const Warning& warning) { return warning.code == "not-compared"; });
  const auto warn = [&](const std::string& message) {
    board.warnings.push_back({"not-compared", message});
  };

  const auto old =
      std::ranges::find_if(baseline.boards, [&](const Board& each) { return each.is_like(board); });
  if (old == baseline.boards.end()) {
    return warn(why_unlike(baseline, board) +
                ", so nothing was compared. Use this run as the next baseline.");
  }
  board.baseline = {baseline.started, common_anchors(board, *old), {}, gate_percent};
  std::vector<Pair> anchors;
  for (const std::string& name : board.baseline->anchors)
    anchors.push_back({board.entry_named(name), old->entry_named(name)});

  bool lacks_interval = false;
  for (EntryResult& entry : board.entries) {
    Change& change = entry.change.emplace();
    const EntryResult* before = old->entry_named(entry.name);
    if (before == nullptr) continue;
    change.verdict_before = before->verdict;
    change.same_files = Pair{&entry, before}.has_same_files();
    estimate_change({&entry, before}, anchors, board.score, change);
    change.regression = gate_percent && is_regression(entry, *gate_percent);
    lacks_interval |= change.ratio && !change.interval;
  }
  for (const EntryResult& before : old->entries) {
    if (board.entry_named(before.name) == nullptr) board.baseline->missing.push_back(before.name);
  }

  if (anchors.empty() && board.rounds > 0) {
    warn(
        "No built-in was timed both here and in the baseline, so only verdicts were compared. Time "
        "both runs with the built-ins.");
  } else if (lacks_interval && gate_percent) {
    warn(
        "Some entries ran too few rounds for a slowdown to trip the gate. Use --rounds 6 or more "
        "in both runs.");
  }
}

bool has_regression(const Record& record) {
  return std::ranges::any_of(record.boards, [](const Board& board) {
    return std::ranges::any_of(
        board.entries, [](const EntryResult& e) { return e.change && e.change->regression; });
  });
}

}  // namespace pb
