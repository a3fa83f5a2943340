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
                                    return std::tuple(!each.result->unplaced,
                                                      each.plan.rounds_per_process,
                                                      each.result->pace->ns_per_case);
                                  }) -
         contenders.begin();
}

void judge_control(const EntryResult& original, EntryResult twin, std::size_t rivals,
                   Board& board) {
  twin.notes = original.notes;
  twin.added = original.added;
  const Pairing pairing = pair_up(twin, original, board.score);
  if (pairing.ratios.empty()) return;
  board.control = {original.name, *pairing.ratio(),
                   SignTest(pair_alpha(rivals), board.stopping()).interval(pairing.ratios)};
  const Standings standings({&original, &twin}, board, rivals);
  if (!standings.leads(0, 1) && !standings.leads(1, 0)) return;
  board.reliable = false;
  board.warnings.push_back(
      {"control-failed",
       fmt::format(
           "Two runs of {} differed by {:.1f}%, so close places cannot be trusted. Run again, "
           "on a quieter machine if you can.",
           original.name, 100 * std::abs(board.control->ratio - 1))});
}

}  // namespace pb
