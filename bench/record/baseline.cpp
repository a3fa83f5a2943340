#include "record/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "record/pairing.hpp"

namespace pb {
namespace {

constexpr double alpha = 0.05;

// How far two runs on one machine drift apart, in ways that neither can see from inside.
constexpr double drift = 0.05;

std::optional<double> half_width(const std::optional<Interval>& interval) {
  if (!interval || interval->low <= 0 || interval->high < interval->low) return std::nullopt;
  return std::log(interval->high / interval->low) / 2;
}

std::optional<double> combined(std::optional<double> a, std::optional<double> b) {
  if (!a || !b) return std::nullopt;
  return std::hypot(*a, *b);
}

// Half the width of the interval of the logarithm of their ratio.
std::optional<double> unsteadiness(const EntryResult& entry, const EntryResult& anchor) {
  const Pairing pairing = pair_up(entry, anchor);
  if (!pairing.ratios.empty()) return half_width(median_interval(pairing.ratios, alpha));
  return combined(half_width(entry.ns_interval), half_width(anchor.ns_interval));
}

// The 5th percentile of the rounds. A neighbour on the host slows some kinds of code by 70% and
// others hardly at all, and can do so for most of a run, so only the quiet moments of two runs
// agree.
double quiet_time(const EntryResult& entry) {
  std::vector<double> times;
  times.reserve(entry.samples.size());
  for (const Sample& sample : entry.samples)
    times.push_back(sample.ns / static_cast<double>(sample.cases));
  std::ranges::sort(times);
  return times[(times.size() - 1) / 20];
}

struct Pair {
  const EntryResult* now;
  const EntryResult* before;

  // The logarithm of its time now over its time then. Not finite if either is missing.
  [[nodiscard]] double slowdown(bool by_samples) const {
    return std::log(by_samples ? quiet_time(*now) / quiet_time(*before)
                               : now->ns_per_case.value_or(0) / before->ns_per_case.value_or(0));
  }

  [[nodiscard]] bool has_samples() const {
    return !now->samples.empty() && !before->samples.empty();
  }
};

// Each anchor gives an estimate. One that kept in step with the entry from round to round does the
// same kind of work, and counts for more. Where they disagree, the interval widens.
void estimate_change(Pair entry, std::span<const Pair> anchors, Change& change) {
  std::vector<std::pair<double, double>> estimates;  // each with its weight
  double weights = 0;
  double mean = 0;
  bool has_interval = true;
  for (const Pair& anchor : anchors) {
    const bool by_samples = entry.has_samples() && anchor.has_samples();
    const double value = entry.slowdown(by_samples) - anchor.slowdown(by_samples);
    if (anchor.now == entry.now || !std::isfinite(value)) continue;
    const std::optional<double> error = combined(unsteadiness(*entry.now, *anchor.now),
                                                 unsteadiness(*entry.before, *anchor.before));
    has_interval &= error.has_value();
    const double weight = std::pow(std::max(error.value_or(1), 1e-3), -2);
    estimates.emplace_back(value, weight);
    weights += weight;
    mean += weight * value;
  }
  if (estimates.empty()) return;
  mean /= weights;
  change.ratio = std::exp(mean);
  if (!has_interval) return;

  double disagreement = 0;
  for (const auto& [value, weight] : estimates)
    disagreement += weight * std::pow(value - mean, 2) / weights;
  const double sampling = static_cast<double>(estimates.size()) / weights;
  const double error = std::sqrt(sampling + 4 * disagreement + drift * drift);
  change.interval = {std::exp(mean - error), std::exp(mean + error)};
}

bool is_regression(const EntryResult& entry, double gate_percent) {
  const Change& change = *entry.change;
  if (entry.is_fixture()) return false;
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
  std::vector<Pair> anchors;
  for (const std::string& name : board.baseline->anchors)
    anchors.push_back({board.entry_named(name), old->entry_named(name)});

  bool lacks_interval = false;
  for (EntryResult& entry : board.entries) {
    Change& change = entry.change.emplace();
    const EntryResult* before = old->entry_named(entry.name);
    if (before == nullptr) continue;
    change.verdict_before = before->verdict;
    change.same_files = entry.sha256 && entry.sha256 == before->sha256 &&
                        entry.library_sha256s == before->library_sha256s;
    estimate_change({&entry, before}, anchors, change);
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
  if (const auto paired = pair_up(entry, anchor).ratio()) return paired;
  if (entry.ns_per_case.value_or(0) <= 0 || anchor.ns_per_case.value_or(0) <= 0)
    return std::nullopt;
  return *entry.ns_per_case / *anchor.ns_per_case;
}

}  // namespace pb
