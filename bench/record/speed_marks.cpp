#include "record/speed_marks.hpp"

#include <algorithm>
#include <cmath>

#include "record/pairing.hpp"

namespace pb {
namespace {

// Of a class of 300 who all just reach a step, one would be refused it in every seventh class.
const SignTest& step_test() {
  static const SignTest test(0.001, Stopping::at_any_time);
  return test;
}

// The two overlap, so that a copy of the reference reaches 1, and so that the rounds come to an
// end.
bool reaches(const Interval& speedup, const SpeedStep& step) {
  return speedup.low * (1 + 3 * time_margin) >= step.speedup;
}

bool falls_short(const Interval& speedup, const SpeedStep& step) {
  return speedup.high * (1 + time_margin) < step.speedup && !reaches(speedup, step);
}

double points_at(double speedup, const Rubric& rubric) {
  const auto next = std::ranges::upper_bound(rubric.steps, speedup, {}, &SpeedStep::speedup);
  if (next == rubric.steps.begin()) return 0;
  const SpeedStep& last = *std::prev(next);
  if (!rubric.is_scale || next == rubric.steps.end()) return last.points;
  // Each doubling of the speed is worth the same.
  return std::lerp(last.points, next->points,
                   std::log(speedup / last.speedup) / std::log(next->speedup / last.speedup));
}

}  // namespace

std::uint32_t fewest_rounds_for_a_mark() {
  return static_cast<std::uint32_t>(step_test().fewest());
}

bool is_mark_open(const Board& board, const EntryResult& entry, const EntryResult& reference) {
  const std::optional<Interval> speedup =
      step_test().interval(pair_up(reference, entry, board.score).ratios);
  return std::ranges::any_of(board.rubric->steps, [&](const SpeedStep& step) {
    return !speedup || (!reaches(*speedup, step) && !falls_short(*speedup, step));
  });
}

void give_speed_marks(Board& board) {
  const EntryResult* reference = board.entry_named(board.reference.value_or(""));
  if (!board.rubric || board.rubric->steps.empty() || reference == nullptr) return;
  for (EntryResult& entry : board.entries) {
    if (entry.verdict != Verdict::pass) entry.speed_mark.reset();
    const Pairing pairing = pair_up(*reference, entry, board.score);
    if (entry.speed_mark || !entry.graded_cases || pairing.ratios.empty()) continue;
    const auto [least, most] = std::ranges::minmax(pairing.ratios);
    const Interval speedup = step_test().interval(pairing.ratios).value_or(Interval{least, most});
    double granted = *pairing.ratio();
    for (const SpeedStep& step : board.rubric->steps) {
      if (!falls_short(speedup, step)) granted = std::max(granted, step.speedup);
    }
    entry.speed_mark = {*pairing.ratio(), points_at(granted, *board.rubric)};
  }
}

}  // namespace pb
