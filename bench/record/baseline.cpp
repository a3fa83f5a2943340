#include "record/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "record/pairing.hpp"

namespace pb {
namespace {

constexpr double alpha = 0.05;

// A logarithm, with half the width of its interval.
struct Estimate {
  double value = 0;
  std::optional<double> error;
};

std::optional<double> half_width(const std::optional<Interval>& interval) {
  if (!interval || interval->low <= 0 || interval->high < interval->low) return std::nullopt;
  return std::log(interval->high / interval->low) / 2;
}

std::optional<double> combined(std::optional<double> a, std::optional<double> b) {
  if (!a || !b) return std::nullopt;
  return std::hypot(*a, *b);
}

std::optional<Estimate> log_relative_time(const EntryResult& entry, const EntryResult& anchor) {
  const Pairing pairing = pair_up(entry, anchor);
  if (const auto ratio = pairing.ratio()) {
    return Estimate{std::log(*ratio), half_width(median_interval(pairing.ratios, alpha))};
  }
  if (entry.ns_per_case.value_or(0) <= 0 || anchor.ns_per_case.value_or(0) <= 0)
    return std::nullopt;
  return Estimate{std::log(*entry.ns_per_case / *anchor.ns_per_case),
                  combined(half_width(entry.ns_interval), half_width(anchor.ns_interval))};
}

struct Anchor {
  const EntryResult* now;
  const EntryResult* before;
};

// Each anchor gives its own estimate. They disagree by as much as the two machines differ in what
// they are good at, which no number of rounds can show, so the interval covers them all.
void estimate_change(const EntryResult& now, const EntryResult& before,
                     std::span<const Anchor> anchors, Change& change) {
  std::vector<double> values;
  std::optional<Interval> hull = Interval{HUGE_VAL, -HUGE_VAL};
  for (const Anchor& anchor : anchors) {
    if (anchor.now == &now) continue;
    const std::optional<Estimate> a = log_relative_time(now, *anchor.now);
    const std::optional<Estimate> b = log_relative_time(before, *anchor.before);
    if (!a || !b) continue;
    values.push_back(a->value - b->value);
    const std::optional<double> error = combined(a->error, b->error);
    if (!error) hull.reset();
    if (hull)
      hull = {std::min(hull->low, values.back() - *error),
              std::max(hull->high, values.back() + *error)};
  }
  if (values.empty()) return;
  change.ratio = std::exp(median(values));
  if (hull) change.interval = {std::exp(hull->low), std::exp(hull->high)};
}

bool is_regression(const EntryResult& entry, double gate_percent) {
  const Change& change = *entry.change;
  if (entry.is_fixture()) return false;
  if (change.verdict_before == Verdict::pass && is_failure(entry.verdict)) return true;
  return change.interval && change.interval->low > 1 && *change.ratio > 1 + gate_percent / 100;
}

std::string why_unlike(const Record& baseline, const Board& board) {
  for (const Board& old : baseline.boards) {
    if (old.challenge != board.challenge || old.suite != board.suite) continue;
    if (old.workload != board.workload) {
      return fmt::format("The baseline's workload is {}, and this one is {}", old.workload,
                         board.workload);
    }
    return fmt::format("The baseline is on the {} clock, and this run on {}", to_string(old.clock),
                       to_string(board.clock));
  }
  return fmt::format("The baseline has no board for {} / {}", board.challenge, board.suite);
}

}  // namespace

std::vector<std::string> common_anchors(const Board& a, const Board& b) {
  std::vector<std::string> names;
  for (const EntryResult& entry : a.entries) {
    if (!entry.ns_per_case || !entry.is_fixture()) continue;
    const EntryResult* other = b.entry_named(entry.name);
    if (other != nullptr && other->ns_per_case && other->is_fixture()) names.push_back(entry.name);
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
  std::vector<Anchor> anchors;
  for (const std::string& name : board.baseline->anchors)
    anchors.push_back({board.entry_named(name), old->entry_named(name)});

  bool lacks_interval = false;
  for (EntryResult& entry : board.entries) {
    Change& change = entry.change.emplace();
    const EntryResult* before = old->entry_named(entry.name);
    if (before == nullptr) continue;
    change.verdict_before = before->verdict;
    estimate_change(entry, *before, anchors, change);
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

std::optional<double> relative_time(const EntryResult& entry, const EntryResult& anchor) {
  const std::optional<Estimate> estimate = log_relative_time(entry, anchor);
  return estimate ? std::optional(std::exp(estimate->value)) : std::nullopt;
}

}  // namespace pb
