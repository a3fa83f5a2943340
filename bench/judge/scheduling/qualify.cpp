#include "judge/scheduling/qualify.hpp"

#include <fmt/format.h>

#include <utility>

#include "judge/scheduling/diagnose.hpp"
#include "judge/scheduling/gate.hpp"
#include "judge/scheduling/graded_cases.hpp"
#include "judge/scheduling/plan.hpp"
#include "judge/scheduling/replay.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string first_line(std::string_view text) {
  constexpr std::size_t most_characters = 300;
  return shortened(text.substr(0, text.find('\n')), most_characters);
}

// A long puzzle is left to its picture.
std::string case_in_words(const CaseText& text) {
  constexpr std::size_t most_characters = 40;
  const std::string_view puzzle = trimmed(text.compact());
  if (text.about.empty()) return first_line(puzzle);
  if (puzzle.size() > most_characters || puzzle.find('\n') != std::string_view::npos)
    return first_line(text.about);
  return first_line(fmt::format("{} ({})", puzzle, text.about));
}

// Throws EntryFailed.
void record_showcase(const Context& context, Session& session, EntryResult& result) {
  // Of a longer solve, the end is kept.
  constexpr std::size_t most_frames = 1000;
  const Batch batch{context.workload.showcase(context.seed)};
  Picture picture = batch.cases->picture(0);
  if (!picture.is_recordable()) return;
  const Outcome outcome = session.run(batch, {0, 1}, CheckMode::watched);
  const Solution solution = batch.cases->solution(0, {outcome.answers});
  result.showcase_case = case_in_words(batch.cases->text(0));
  result.showcase_result = first_line(solution.text);
  const std::vector<Frame>& frames = solution.frames;
  Picture& shown = result.showcase.emplace(std::move(picture));
  if (frames.empty()) return;
  const auto kept = std::span(frames).last(std::min(frames.size(), most_frames));
  shown.frames.assign(kept.begin(), kept.end());
  if (kept.size() < frames.size()) {
    shown.frames.front().caption = fmt::format("after {} steps", frames.size() - kept.size());
  }
}

}  // namespace

void qualify(const Context& context, const Gate& gate, const Entrant& entrant,
             EntryResult& result) {
  const bool is_graded = context.graded_cases != nullptr && entrant.is_contestant();
  if (is_graded && !context.graded_cases->run(context, entrant, result)) return;
  std::unique_ptr<Session> session = run_gate(context, gate, entrant, result);
  if (!session) return;
  if (!context.traits.mode.is_program)
    result.setup_ns = static_cast<std::uint64_t>(session->startup().setup_cpu.count());
  if (const std::uint64_t peak = session->peak_memory(); peak > 0) result.peak_memory_bytes = peak;
  try {
    record_showcase(context, *session, result);
  } catch (EntryFailed& failed) {
    return record_failure(context, entrant, stage::gate, std::move(failed), session->end(), result);
  }
  // A fresh process follows, since this one has seen all of the user's own puzzles.
  const Seconds start_cost = std::exchange(session, nullptr)->start_cost();
  if (const std::optional<Entrant> sanitized = entrant.under_sanitizers();
      sanitized && !run_gate(context, gate, *sanitized, result))
    return;
  find_pace(context, entrant, result, start_cost);
}

void find_pace(const Context& context, const Entrant& entrant, EntryResult& result,
               Seconds start_cost) {
  if (context.rounds == 0U) return;
  std::unique_ptr<Session> session;
  std::string_view now_in = stage::calibration;
  try {
    session = std::make_unique<Session>(context, entrant, context.traits.replayed);
    result.pace =
        calibrate(context, *session, start_cost > Seconds{} ? start_cost : session->start_cost());
    // Skipping work here would earn a longer slice, whose parts are known only on the runner's
    // word.
    if (!context.traits.replayed) return;
    const History history = std::exchange(session, nullptr)->end();
    now_in = stage::replay;
    Random random({context.seed, Purpose::schedule, 0, 2});
    replay(context, entrant, history, random);
  } catch (EntryFailed& failed) {
    result.samples.clear();
    record_failure(context, entrant, now_in, std::move(failed),
                   session ? session->end() : History{}, result);
  }
}

}  // namespace pb
