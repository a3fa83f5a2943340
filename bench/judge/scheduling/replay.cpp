#include "judge/scheduling/replay.hpp"

#include <algorithm>

namespace pb {
namespace {

constexpr std::size_t most_watched = 250;
constexpr std::size_t watched_for_a_slice = 25;

Batch restored(const Context& context, const Session::Step& step) {
  if (!step.batch.stream) return step.batch;
  return Batch::drawn(context, *step.batch.stream, step.batch.drawn_range.count);
}

bool was_on_the_clock(const Session::Step& step) {
  const std::optional<Stream>& stream = step.batch.stream;
  return stream && (stream->purpose == Purpose::timed || stream->purpose == Purpose::calibration);
}

void rerun(Session& session, const Batch& batch, const Session::Step& step, Range range,
           CheckMode mode) {
  if (range.count == 0) return;
  const std::vector<std::uint64_t> now = session.run(batch, range, mode).checked.fingerprints;
  if (step.fingerprints.empty()) return;
  for (std::size_t i = 0; i < range.count; ++i) {
    if (now[i] == step.fingerprints[range.first - step.range.first + i]) continue;
    throw EntryFailed{
        {Verdict::inconsistent,
         "behaved differently when a timed case was replayed and checked step by step",
         "The replay took a different number of calls, or went through different states.",
         "the same steps every time it runs a case, with no dependence on time, addresses or "
         "chance",
         range.first + i},
        "",
        batch.cases,
        mode};
  }
}

}  // namespace

void replay(const Context& context, const Entrant& entrant, const History& history,
            Random& random) {
  std::size_t left = 0;
  for (const Session::Step& step : history) left += was_on_the_clock(step) ? step.range.count : 0;
  const auto slices = static_cast<std::size_t>(std::ranges::count_if(history, was_on_the_clock));
  std::size_t wanted = std::min({left, most_watched, watched_for_a_slice * slices});

  Session session(context, entrant, false, history.front().layout);
  for (const Session::Step& step : history) {
    const Batch batch = restored(context, step);
    std::size_t next = step.range.first;
    // Selection sampling: each timed case has the same chance, however late it came.
    for (std::size_t i = next; was_on_the_clock(step) && i < step.range.end(); ++i) {
      if (random.below(static_cast<std::uint32_t>(left--)) >= wanted) continue;
      --wanted;
      rerun(session, batch, step, {next, i - next}, step.mode);
      rerun(session, batch, step, {i, 1}, CheckMode::watched);
      next = i + 1;
    }
    rerun(session, batch, step, {next, step.range.end() - next}, step.mode);
  }
}

void replay_up_to(const Context& context, const Entrant& entrant, const History& history,
                  std::size_t index) {
  Session session(context, entrant, false, history.front().layout);
  for (const Session::Step& step : history) {
    const Batch batch = restored(context, step);
    if (&step != &history.back()) {
      session.run(batch, step.range, step.mode);
      continue;
    }
    const Range before{step.range.first, index - step.range.first};
    if (before.count > 0) session.run(batch, before, step.mode);
    session.run(batch, {index, 1}, CheckMode::watched);
  }
}

}  // namespace pb
