#include "judge/scheduling/summary.hpp"

#include <algorithm>

#include "judge/ranking/times.hpp"

namespace pb {
namespace {

const std::map<std::string_view, const char*> judges_meanings{
    {note::earlier, "it is an earlier version of another entry, so it is timed but has no place"},
    {note::few_restarts,
     "its set-up is slow, so it was restarted less often and ties with any entry within 10% of it"},
    {note::few_rounds, "it is slow, so it ran only some of the rounds"},
    {note::stalls,
     "a few of its rounds were much slower than the rest, so its mean time is far above its "
     "median"},
    {note::waits,
     "it spent most of its time waiting rather than computing, and waiting is not counted in its "
     "time"},
    {note::wine,
     "it is a DLL, run under Wine: its own code runs at full speed, but allocation can be slower"}};

void add_observed(const Context& context, const Observations& seen, EntryResult& result) {
  add_own_times(result);
  for (const auto& [name, values] : seen.figures)
    result.figures[name] = std::max(0.0, median(values));
  for (const auto& [name, values] : seen.family_ns) result.family_ns[name] = median(values);
  if (!context.traits.mode.is_program)
    result.setup_ns = static_cast<std::uint64_t>(median(seen.setup_ns));
  if (seen.peak_memory > 0) result.peak_memory_bytes = seen.peak_memory;

  if (*result.mean_ns_per_case > 1.3 * *result.ns_per_case) result.notes.emplace_back(note::stalls);
  std::erase(result.notes, note::waits);
  if (context.traits.mode.threads == 1 &&
      std::ranges::all_of(seen.wall_over_cpu, [](double ratio) { return ratio > 2; }))
    result.notes.emplace_back(note::waits);
}

}  // namespace

void summarise(const Context& context, std::span<const Observations* const> seen, Board& board) {
  const std::uint32_t most = rounds_run(board);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    EntryResult& result = board.entries[i];
    if (result.verdict != Verdict::pass) std::erase(result.notes, note::few_restarts);
    if (seen[i] != nullptr && !result.samples.empty()) {
      add_observed(context, *seen[i], result);
      if (context.rounds && board.is_finished() && result.samples.size() < most)
        result.notes.emplace_back(note::few_rounds);
    }
    for (const std::string& each : result.notes)
      board.note_meanings[each] = judges_meanings.at(each);
    // An interrupted referee can be asked nothing more.
    if (result.samples.empty() || !board.is_finished()) continue;
    for (const auto& [name, meaning] : context.workload.notes(result.figures)) {
      result.notes.push_back(name);
      board.note_meanings[name] = meaning;
    }
  }
}

}  // namespace pb
