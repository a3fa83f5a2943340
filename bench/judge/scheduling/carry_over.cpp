#include "judge/scheduling/carry_over.hpp"

#include <algorithm>

#include "judge/scheduling/load_watch.hpp"

namespace pb {
namespace {

// A failure to compile or load may have been the machine's, so it is tried again unless the
// compiler was spared on purpose.
bool is_unchanged(const EntryResult& before, const EntryResult& now, const Entrant& entrant) {
  if (before.source_sha256 != now.source_sha256) return false;
  if (entrant.is_known_to_fail) return before.verdict == Verdict::compile_error;
  return !entrant.problem && before.verdict != Verdict::load_error && now.has_same_files(before);
}

// A record from before --resume, or from a merge, has finished all its rounds.
Progress progress_of(const Board& board, const RoundSubset& subset) {
  if (board.progress) return *board.progress;
  Progress progress{.finished = true, .rounds_done = board.rounds};
  for (const EntryResult& entry : board.entries) {
    for (const Sample& sample : entry.samples)
      progress.rounds_done = std::max(progress.rounds_done, sample.round / subset.step + 1);
  }
  return progress;
}

}  // namespace

EntryResult blank_result(const Entrant& entrant) {
  EntryResult result{.name = entrant.name,
                     .path = entrant.typed_path(),
                     .builtin = entrant.builtin,
                     .sha256 = entrant.sha256,
                     .source_sha256 = entrant.source_sha256,
                     .hand_in = entrant.hand_in,
                     .unpacked = entrant.is_unpacked,
                     .compiler_warnings = entrant.compiler_warnings,
                     .compiled_with = entrant.compiled_with,
                     .code_bytes = entrant.code_bytes};
  for (const PrivateLibrary& library : entrant.private_libraries)
    result.library_sha256s.push_back(library.sha256);
  if (entrant.for_windows) result.notes.emplace_back(note::wine);
  if (entrant.is_predecessor) result.notes.emplace_back(note::earlier);
  result.predecessor = entrant.predecessor;
  result.unplaced = true;
  return result;
}

std::optional<EntryResult> carried_result(const Context& context, const Entrant& entrant) {
  const Board& earlier = *context.earlier;
  const auto withdrawn = std::ranges::find(earlier.withdrawn, entrant.name, &EntryResult::name);
  const bool is_back = withdrawn != earlier.withdrawn.end();
  const EntryResult* before = is_back ? &*withdrawn : earlier.entry_named(entrant.name);
  EntryResult result = blank_result(entrant);
  if (before == nullptr || !is_unchanged(*before, result, entrant)) return std::nullopt;
  if (context.rubric && entrant.is_contestant()) {
    if (!before->graded_cases || !earlier.rubric || earlier.rubric->cases != context.rubric->cases)
      return std::nullopt;
    result.graded_cases = before->graded_cases;
    if (!is_back) result.speed_mark = before->speed_mark;
  }
  if (entrant.is_known_to_fail) result.compiler_warnings = before->compiler_warnings;
  result.author = before->author;
  result.verdict = before->verdict;
  result.detail = before->detail;
  result.failure = before->failure;
  result.checks = before->checks;
  result.showcase = before->showcase;
  result.pace = before->pace;
  result.samples = before->samples;
  result.added = before->added;
  result.unplaced = before->unplaced || is_back || result.samples.empty();
  result.figures = before->figures;
  result.family_ns = before->family_ns;
  result.setup_ns = before->setup_ns;
  result.peak_memory_bytes = before->peak_memory_bytes;
  for (const std::string_view kept : {note::few_restarts, note::waits}) {
    if (before->has_note(kept)) result.notes.emplace_back(kept);
  }
  return result;
}

bool are_speed_marks_current(const Context& context, std::span<const Entrant> entrants) {
  const Board& earlier = *context.earlier;
  const auto reference = std::ranges::find(entrants, context.reference, &Entrant::name);
  return context.rubric && earlier.rubric && context.rubric->steps == earlier.rubric->steps &&
         context.rubric->is_scale == earlier.rubric->is_scale &&
         earlier.reference == context.reference && reference != entrants.end() &&
         carried_result(context, *reference);
}

Observations observations_of(const EntryResult& result) {
  const std::size_t rounds = result.samples.size();
  if (rounds == 0) return {};
  Observations seen{.peak_memory = result.peak_memory_bytes.value_or(0)};
  for (const auto& [name, value] : result.figures) seen.figures[name].assign(rounds, value);
  for (const auto& [name, value] : result.family_ns) seen.family_ns[name].assign(rounds, value);
  seen.setup_ns.assign(rounds, static_cast<double>(result.setup_ns.value_or(0)));
  if (!result.has_note(note::waits)) seen.wall_over_cpu.push_back(1);
  return seen;
}

void carry_board(const Context& context, std::span<const Entrant> entrants, Board& board) {
  const Board& earlier = *context.earlier;
  Progress progress = progress_of(earlier, context.subset);
  progress.spent_s = progress.finished ? 0 : progress.spent_s;
  progress.finished = false;
  progress.budget_s = board.progress->budget_s;
  board.progress = progress;
  board.reliable = earlier.reliable;
  board.control = earlier.control;
  for (const Warning& warning : earlier.warnings) {
    if (warning.code == "busy-machine" || warning.code == cores_taken ||
        warning.code == "control-failed" || warning.code == "mixed-machines")
      board.warnings.push_back(warning);
  }
  const bool has_same_cases =
      earlier.rubric && board.rubric && earlier.rubric->cases == board.rubric->cases;
  for (const std::vector<EntryResult>* entries : {&earlier.entries, &earlier.withdrawn}) {
    for (const EntryResult& entry : *entries) {
      if (std::ranges::count(entrants, entry.name, &Entrant::name) > 0) continue;
      board.withdrawn.push_back(entry);
      if (!has_same_cases) board.withdrawn.back().graded_cases.reset();
    }
  }
}

}  // namespace pb
