#include "judge/scheduling/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/launching/machine.hpp"
#include "judge/ranking/rank_board.hpp"
#include "judge/ranking/ranking.hpp"
#include "judge/scheduling/control.hpp"
#include "judge/scheduling/diagnose.hpp"
#include "judge/scheduling/gate.hpp"
#include "judge/scheduling/load_watch.hpp"
#include "judge/scheduling/replay.hpp"
#include "judge/scheduling/summary.hpp"

namespace pb {
namespace {

constexpr const char* wine_note = "wine";

EntryResult blank_result(const Entrant& entrant) {
  EntryResult result{.name = entrant.name,
                     .path = entrant.path,
                     .builtin = entrant.builtin,
                     .sha256 = entrant.sha256,
                     .source_sha256 = entrant.source_sha256,
                     .code_bytes = entrant.code_bytes};
  for (const PrivateLibrary& library : entrant.private_libraries)
    result.library_sha256s.push_back(library.sha256);
  if (entrant.for_windows) result.notes.emplace_back(wine_note);
  return result;
}

// Throws EntryFailed.
std::optional<Picture> showcase(const Context& context, Session& session) {
  // Of a longer solve, the end is kept.
  constexpr std::size_t most_frames = 1000;
  const Batch batch{context.workload.showcase(context.seed)};
  Picture picture = batch.cases->picture(0);
  if (!picture.is_recordable()) return std::nullopt;
  const Outcome outcome = session.run(batch, {0, 1}, CheckMode::watched);
  const std::vector<Frame> frames = batch.cases->solution(0, {outcome.answers}).frames;
  if (frames.empty()) return picture;
  const auto kept = std::span(frames).last(std::min(frames.size(), most_frames));
  picture.frames.assign(kept.begin(), kept.end());
  if (kept.size() < frames.size()) {
    picture.frames.front().caption = fmt::format("after {} steps", frames.size() - kept.size());
  }
  return picture;
}

// Nothing if the entry fails, or if there will be no rounds.
std::optional<Pace> qualify(const Context& context, const Gate& gate, const Entrant& entrant,
                            EntryResult& result) {
  std::unique_ptr<Session> session = run_gate(context, gate, entrant, result);
  if (!session) return std::nullopt;
  if (!context.traits.mode.is_program)
    result.setup_ns = static_cast<std::uint64_t>(session->startup().setup_cpu.count());
  if (const std::uint64_t peak = session->peak_memory(); peak > 0) result.peak_memory_bytes = peak;
  std::string_view now_in = stage::gate;
  try {
    result.showcase = showcase(context, *session);
    if (context.rounds == 0) return std::nullopt;
    now_in = stage::calibration;
    // A fresh process, since this one has seen all of the user's own puzzles.
    const Seconds start_cost = session->start_cost();
    session.reset();
    session = std::make_unique<Session>(context, entrant, context.traits.replayed);
    const Pace pace = calibrate(context, *session, start_cost);
    // Skipping work here would earn a longer slice, whose parts are known only on the runner's
    // word.
    if (context.traits.replayed) {
      const History history = std::exchange(session, nullptr)->end();
      now_in = stage::replay;
      Random random({context.seed, Purpose::schedule, 0, 2});
      replay(context, entrant, history, random);
    }
    return pace;
  } catch (EntryFailed& failed) {
    record_failure(context, entrant, now_in, std::move(failed),
                   session ? session->end() : History{}, result);
    return std::nullopt;
  }
}

void plan_rounds(const Context& context, std::vector<Contender>& contenders) {
  std::vector<Pace> paces;
  paces.reserve(contenders.size());
  for (const Contender& contender : contenders) paces.push_back(contender.pace);
  // Enough that even the slowest entry can be told from the others.
  const auto fewest = static_cast<std::uint32_t>(fewest_values(pair_alpha(contenders.size())) + 2);
  const std::vector<Plan> plans = make_plans(paces, context.traits, context.rounds,
                                             RoundSubset{0, context.subset.step}.rounds_in(fewest));
  for (std::size_t i = 0; i < plans.size(); ++i) contenders[i].plan = plans[i];
}

void time_contenders(const Context& context, std::vector<Contender>& contenders, Board& board) {
  plan_rounds(context, contenders);
  const std::size_t control = pick_control(contenders);
  EntryResult twin;
  contenders.push_back(contenders[control]);
  contenders.back().result = &twin;

  const std::vector<int> cores = cores_for(context.traits.mode.threads);
  const Load before = Load::now(cores, context.workload.cpu_time());
  run_rounds(context, contenders);
  if (!context.core) {
    board.warnings.push_back({"not-pinned",
                              "The bench could not keep to one core, so its clock is coarse. Start "
                              "it under taskset, or allow it sched_setaffinity."});
  } else if (const auto busy = busy_warning(before, Load::now(cores, context.workload.cpu_time()),
                                            cores.size() > 1)) {
    board.warnings.push_back(*busy);
    board.reliable &= busy->code != cores_taken;
  }
  contenders.pop_back();

  EntryResult& original = *contenders[control].result;
  if (twin.verdict != Verdict::pass && original.verdict == Verdict::pass) {
    original.verdict = twin.verdict;
    original.detail = twin.detail;
    original.failure = twin.failure;
  }
  std::size_t ranked = 0;
  for (const Contender& contender : contenders) {
    if (contender.result->verdict == Verdict::pass) {
      summarise(context, contender, board);
      ++ranked;
    } else {
      contender.result->samples.clear();
    }
  }
  if (original.verdict == Verdict::pass) {
    judge_control(original, std::move(twin), pair_alpha(ranked), board);
  }
}

}  // namespace

Board judge(const Context& context, std::span<const Entrant> entrants) {
  const std::uint32_t threads = context.traits.mode.threads;
  Board board{.workload = context.traits.id,
              .clock = threads > 1 && context.clock == all_in_clock ? std::string(wall_clock)
                                                                    : context.clock,
              .threads = threads,
              .score = context.traits.score,
              .rounds = context.rounds,
              .reference = context.reference,
              .families = context.traits.families};
  if (context.rounds > 0) board.warnings = context.traits.warnings;
  for (const Entrant& entrant : entrants) board.entries.push_back(blank_result(entrant));
  if (std::ranges::any_of(entrants, &Entrant::for_windows)) {
    board.note_meanings.emplace(wine_note,
                                "it is a DLL, run under Wine: its own code runs at full speed, but "
                                "allocation can be slower");
  }

  context.progress("making the cases", 0);
  const Gate gate = context.workload.gate(context.seed);
  std::vector<Contender> contenders;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    context.progress("checking " + entrants[i].name,
                     static_cast<double>(i) / static_cast<double>(entrants.size()));
    if (const auto pace = qualify(context, gate, entrants[i], board.entries[i])) {
      contenders.push_back({&entrants[i], &board.entries[i], *pace});
    }
  }
  if (!contenders.empty()) time_contenders(context, contenders, board);
  context.annotate(board);
  rank_board(board);
  // Only the merged board can lack rounds.
  if (context.subset.step > 1)
    std::erase_if(board.warnings, [](const Warning& each) { return each.code == too_few_rounds; });
  return board;
}

}  // namespace pb
