#include "judge/scheduling/summary.hpp"

#include <algorithm>
#include <tuple>

#include "judge/ranking/times.hpp"

namespace pb {
namespace {

std::map<std::string, std::string> notes_for(const Context& context, const Contender& contender,
                                             const Board& board) {
  const EntryResult& result = *contender.result;
  std::map<std::string, std::string> notes = context.workload.notes(result.figures);
  if (contender.plan.rounds_per_process > 1) {
    notes.emplace(note::few_restarts,
                  "its set-up is slow, so it was restarted less often and needs a 10% margin to be "
                  "told apart");
  }
  if (result.samples.size() < rounds_run(board)) {
    notes.emplace(note::few_rounds, "it is slow, so it ran only some of the rounds");
  }
  if (*result.mean_ns_per_case > 1.3 * *result.ns_per_case) {
    notes.emplace(note::stalls,
                  "its mean is far above its median: a few rounds were much slower than the rest");
  }
  if (context.traits.mode.threads == 1 && std::ranges::min(contender.seen.wall_over_cpu) > 2) {
    notes.emplace(note::waits,
                  "it spent most of its time off the processor, which no clock counts");
  }
  return notes;
}

}  // namespace

void summarise(const Context& context, const Contender& contender, Board& board) {
  EntryResult& result = *contender.result;
  const Observations& seen = contender.seen;
  add_own_times(result);
  for (const auto& [name, values] : seen.figures)
    result.figures[name] = std::max(0.0, median(values));
  for (const auto& [name, values] : seen.family_ns) result.family_ns[name] = median(values);
  if (!context.traits.mode.is_program)
    result.setup_ns = static_cast<std::uint64_t>(median(seen.setup_ns));
  if (seen.peak_memory > 0) result.peak_memory_bytes = seen.peak_memory;

  for (const auto& [name, meaning] : notes_for(context, contender, board)) {
    result.notes.push_back(name);
    board.note_meanings[name] = meaning;
  }
}

}  // namespace pb
