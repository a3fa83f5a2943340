#include "judge/scheduling/control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/ranking/ranking.hpp"
#include "record/pairing.hpp"

namespace pb {

std::size_t pick_control(const std::vector<Contender>& contenders) {
  return std::ranges::min_element(contenders, {},
                                  [](const Contender& each) {
                                    return std::pair(each.plan.rounds_per_process,
                                                     each.pace.per_case);
                                  }) -
         contenders.begin();
}

void judge_control(const EntryResult& original, EntryResult twin, double alpha, Board& board) {
  twin.notes = original.notes;
  const Pairing pairing = pair_up(twin, original, board.score);
  board.control = {original.name, pairing.ratio().value_or(1),
                   median_interval(pairing.ratios, alpha)};
  if (who_leads(original, twin, alpha, board.score) == Lead::none) return;
  board.reliable = false;
  board.warnings.push_back(
      {"control-failed",
       fmt::format(
           "Two runs of {} differed by {:.1f}%, so close places cannot be trusted. Run again, "
           "on a quieter machine if you can.",
           original.name, 100 * std::abs(board.control->ratio - 1))});
}

}  // namespace pb
