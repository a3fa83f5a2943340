#include "judge/scheduling/diagnose.hpp"

#include "judge/scheduling/replay.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

constexpr Seconds search_budget{1.0};

// In bytes. A longer case is reproduced through its seed.
constexpr std::size_t longest_in_a_command = 3000;
constexpr std::size_t longest_in_a_record = 256 << 10;

std::optional<EntryFailed> failure_of(const std::function<void()>& attempt) {
  try {
    attempt();
    return std::nullopt;
  } catch (EntryFailed& failed) {
    return std::move(failed);
  }
}

std::optional<EntryFailed> try_alone(const Context& context, const Entrant& entrant,
                                     const std::shared_ptr<const Cases>& cases, std::size_t index) {
  return failure_of([&] {
    Session(context, entrant).run({cases}, {index, 1}, CheckMode::watched);
  });
}

bool is_like(const std::optional<EntryFailed>& again, const EntryFailed& failed) {
  return again && again->cases && again->fault.verdict == failed.fault.verdict;
}

EntryFailed shrunk(const Context& context, const Entrant& entrant, EntryFailed failed,
                   Wall::time_point start) {
  std::shared_ptr<const Cases> simpler = failed.cases->simpler(failed.fault.index);
  for (std::size_t i = 0; i < simpler->size() && Wall::now() - start < search_budget;) {
    std::optional<EntryFailed> again = try_alone(context, entrant, simpler, i++);
    if (!is_like(again, failed)) continue;
    failed = std::move(*again);
    simpler = failed.cases->simpler(failed.fault.index);
    i = 0;
  }
  return failed;
}

// A timed answer shows little. Watching the same case after the same past either shows what went
// wrong, or shows that the entry does better when it is watched.
EntryFailed seen_closely(const Context& context, const Entrant& entrant, EntryFailed failed,
                         const History& history) {
  const Verdict verdict = failed.fault.verdict;
  const bool is_answer = verdict >= Verdict::wrong_answer && verdict <= Verdict::inconsistent;
  if (!is_answer || failed.mode != CheckMode::timed || !context.traits.replayed ||
      history.empty()) {
    return failed;
  }
  if (auto again =
          failure_of([&] { replay_up_to(context, entrant, history, failed.fault.index); })) {
    return again->cases ? std::move(*again) : std::move(failed);
  }
  if (verdict != Verdict::inconsistent) {
    failed.fault.verdict = Verdict::inconsistent;
    failed.fault.detail = "passed an untimed replay, but failed when timed: " + failed.fault.detail;
  }
  return failed;
}

}  // namespace

void record_as_found(std::string_view stage, const EntryFailed& failed, EntryResult& result) {
  result.verdict = failed.fault.verdict;
  result.detail = failed.fault.detail;
  if (result.verdict == Verdict::unsupported) return;

  Failure& failure = result.failure.emplace();
  failure.stage = failed.cases ? stage : "load";
  failure.happened = failed.fault.detail;
  // A compiler's words often open with the line that the detail quotes, and violations always do.
  if (failed.fault.happened.find(failed.fault.detail) <= 2 ||
      (result.verdict == Verdict::rule_violation && !failed.fault.happened.empty())) {
    failure.happened = failed.fault.happened;
  } else if (!failed.fault.happened.empty()) {
    failure.happened += "\n" + failed.fault.happened;
  }
  failure.expected = failed.fault.expected;
  failure.output = failed.output;
  if (failed.cases) {
    CaseText text = failed.cases->text(failed.fault.index);
    if (text.compact().size() <= longest_in_a_record &&
        (text.can_be_read || !text.compact().empty()))
      failure.puzzle = text.compact();
    failure.about = std::move(text.about);
    Picture picture = failed.cases->picture(failed.fault.index);
    if (!failed.fault.frames.empty()) picture.frames = failed.fault.frames;
    if (picture.is_recordable()) failure.picture = std::move(picture);
  }
}

void record_failure(const Context& context, const Entrant& entrant, std::string_view stage,
                    EntryFailed failed, const History& history, EntryResult& result) {
  const Verdict verdict = failed.fault.verdict;
  const bool worth_retrying = failed.cases && verdict != Verdict::unsupported &&
                              (verdict != Verdict::timeout || context.time_limit <= search_budget);
  bool fails_alone = false;
  if (worth_retrying) {
    failed = seen_closely(context, entrant, std::move(failed), history);
    const Wall::time_point start = Wall::now();
    std::optional<EntryFailed> alone =
        try_alone(context, entrant, failed.cases, failed.fault.index);
    fails_alone = is_like(alone, failed);
    if (fails_alone) failed = shrunk(context, entrant, std::move(*alone), start);
  }

  record_as_found(stage, failed, result);
  if (!result.failure) return;
  Failure& failure = *result.failure;
  if (worth_retrying && !fails_alone) failure.about += ", after the cases that came before it";
  const bool can_be_typed = failure.puzzle && failure.puzzle->size() <= longest_in_a_command;
  const CaseText text = fails_alone && can_be_typed ? failed.cases->text(failed.fault.index)
                                                    : CaseText{.can_be_read = false};
  failure.reproduce = text.can_be_read
                          ? context.reproducer.one_case(entrant, text)
                          : context.reproducer.whole_run(entrant, stage != stage::gate);
}

}  // namespace pb
