#include "judge/scheduling/judge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/launching/machine.hpp"
#include "judge/ranking/rank_board.hpp"
#include "judge/scheduling/agenda.hpp"
#include "judge/scheduling/carry_over.hpp"
#include "judge/scheduling/control.hpp"
#include "judge/scheduling/diagnose.hpp"
#include "judge/scheduling/graded_cases.hpp"
#include "judge/scheduling/load_watch.hpp"
#include "judge/scheduling/qualify.hpp"
#include "judge/scheduling/rounds.hpp"
#include "judge/scheduling/slow_starts.hpp"
#include "judge/scheduling/summary.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

Board blank_board(const Context& context) {
  const std::uint32_t threads = context.traits.mode.threads;
  Board board{.workload = context.traits.id,
              .clock = board_clock(context.clock, threads),
              .threads = threads,
              .score = context.traits.score,
              .rubric = context.rubric,
              .fixed_rounds = context.rounds > 0U ? context.subset.number_of(*context.rounds) : 0,
              .progress = Progress{},
              .reference = context.reference,
              .families = context.traits.families};
  if (context.rounds_budget) board.progress->budget_s = context.rounds_budget->count();
  if (context.rounds != 0U) board.warnings = context.traits.warnings;
  return board;
}

class Judge {
 public:
  Judge(const Context& context, std::span<const Entrant> entrants)
      : context_(context), entrants_(entrants), board_(blank_board(context)) {
    const Board* earlier = context.earlier;
    if (earlier != nullptr) carry_board(context, entrants, board_);
    // A larger budget is for the pairs that the smaller one left open.
    const bool reopens = earlier != nullptr && earlier->progress &&
                         board_.progress->budget_s > earlier->progress->budget_s;
    for (const Entrant& entrant : entrants) {
      std::optional<EntryResult> carried =
          earlier != nullptr ? carried_result(context, entrant) : std::nullopt;
      is_checked_.push_back(carried.has_value());
      EntryResult& result =
          board_.entries.emplace_back(carried ? std::move(*carried) : blank_result(entrant));
      result.unplaced |= reopens;
      if (result.samples.empty()) result.added = board_.progress->rounds_done > 0;
    }
    if (earlier != nullptr && !are_speed_marks_current(context, entrants)) {
      for (EntryResult& result : board_.entries) result.speed_mark.reset();
    }
  }

  Board run() {
    try {
      check_entrants();
      if (context_.rounds != 0U) time_contenders();
    } catch (const Interrupted&) {
      if (std::ranges::count(is_checked_, true) > 0) context_.save(snapshot());
      throw;
    }
    board_.progress->finished = true;
    for (EntryResult& result : board_.entries) result.unplaced = false;
    return snapshot();
  }

 private:
  void check_entrants() {
    std::vector<const Entrant*> unchecked;
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
      EntryResult& result = board_.entries[i];
      if (!is_checked_[i]) unchecked.push_back(&entrants_[i]);
      if (is_checked_[i] && result.verdict == Verdict::pass && !result.pace)
        find_pace(context_, entrants_[i], result);
    }
    if (unchecked.empty()) return;
    context_.progress("making the cases", 0);
    const Gate gate = context_.workload.gate(context_.seed);
    WaitingRoom room(context_, unchecked);
    const auto at_once = static_cast<std::size_t>(
        std::stable_partition(unchecked.begin(), unchecked.end(),
                              [&](const Entrant* each) { return !room.holds(*each); }) -
        unchecked.begin());
    std::map<const Entrant*, EntryFailed> hangs;
    for (std::size_t done = 0; done < unchecked.size(); ++done) {
      if (done < at_once) room.look_in();
      if (done == at_once) hangs = room.wait();
      const Entrant& entrant = *unchecked[done];
      const std::size_t i = &entrant - entrants_.data();
      EntryResult& result = board_.entries[i];
      context_.progress("checking " + entrant.name,
                        static_cast<double>(done) / static_cast<double>(unchecked.size()));
      if (const auto hang = hangs.find(&entrant); hang != hangs.end()) {
        record_failure(context_, entrant, stage::gate, std::move(hang->second), {}, result);
        if (context_.rubric && entrant.is_contestant())
          result.graded_cases = context_.graded_cases->blank_counts();
      } else {
        qualify(context_, gate, entrant, result);
      }
      is_checked_[i] = true;
      save_if_due();
    }
  }

  void plan_rounds() {
    std::vector<Pace> paces;
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
      EntryResult& result = board_.entries[i];
      if (result.verdict != Verdict::pass) continue;
      contenders_.push_back({&entrants_[i], &result, {}, observations_of(result)});
      paces.push_back(*result.pace);
    }
    if (paces.empty()) return;
    passes_ = context_.rounds ? passes_in_a_round : passes_for(paces.size(), context_.traits);
    // Enough that even the slowest entry can be told from the others.
    const std::uint32_t fewest = context_.rounds ? fewest_rounds(paces.size(), Stopping::fixed) + 2
                                                 : assured_rounds(paces.size());
    const std::vector<Plan> plans =
        make_plans(paces, context_.traits, passes_, context_.rounds.value_or(fewest),
                   RoundSubset{0, context_.subset.step}.rounds_in(fewest));
    for (std::size_t i = 0; i < plans.size(); ++i) {
      contenders_[i].plan = plans[i];
      EntryResult& result = *contenders_[i].result;
      if (plans[i].rounds_per_process > 1 && result.unplaced &&
          !result.has_note(note::few_restarts))
        result.notes.emplace_back(note::few_restarts);
    }
  }

  void time_contenders() {
    plan_rounds();
    if (contenders_.empty()) return;
    control_ = pick_control(contenders_);
    twin_.pace = contenders_[control_].result->pace;
    contenders_.push_back(
        {contenders_[control_].entrant, &twin_, contenders_[control_].plan, {}, true});
    Agenda agenda(context_, board_, real_contenders());
    if (agenda.next().empty()) return;

    const std::vector<int> cores = cores_for(context_.traits.mode.threads);
    const Load before = Load::now(cores, context_.workload.cpu_time());
    Race race(context_, contenders_, board_.progress->rounds_done, passes_);
    for (std::vector<std::size_t> runners; !(runners = agenda.next()).empty();) {
      context_.progress(round_title(runners.size()), agenda.fraction_done());
      const Wall::time_point start = Wall::now();
      run_round(race, runners);
      const Seconds took = Wall::now() - start;
      ++board_.progress->rounds_done;
      board_.progress->spent_s += took.count();
      agenda.note(runners, took);
      save_if_due();
    }
    run_round(race, {});
    warn_of_load(before, cores);
  }

  [[nodiscard]] std::string round_title(std::size_t runners) const {
    const std::uint32_t number = board_.progress->rounds_done + 1;
    return context_.rounds >= number
               ? fmt::format("round {} of {}", number, *context_.rounds)
               : fmt::format("round {}, for {}", number, counted(runners, "entry", "entries"));
  }

  void run_round(Race& race, std::vector<std::size_t> runners) {
    const bool needs_twin = context_.rounds || twin_.samples.size() < usual_fixed_rounds;
    if (needs_twin && std::ranges::count(runners, control_) > 0)
      runners.push_back(contenders_.size() - 1);
    race.run(runners);
    EntryResult& original = *contenders_[control_].result;
    if (twin_.verdict == Verdict::pass || original.verdict != Verdict::pass) return;
    original.verdict = twin_.verdict;
    original.detail = twin_.detail;
    original.failure = twin_.failure;
    original.samples.clear();
  }

  void warn_of_load(const Load& before, std::span<const int> cores) {
    const std::optional<Warning> warning =
        context_.core
            ? busy_warning(before, Load::now(cores, context_.workload.cpu_time()), cores.size() > 1)
            : Warning{"not-pinned",
                      "The bench could not pin itself to one core, so its times are less precise. "
                      "Start it under taskset, or allow it to call sched_setaffinity."};
    if (!warning) return;
    std::erase_if(board_.warnings, [&](const Warning& each) { return each.code == warning->code; });
    board_.warnings.push_back(*warning);
    board_.reliable &= warning->code != cores_taken;
  }

  [[nodiscard]] std::span<const Contender> real_contenders() const {
    return std::span(contenders_).first(contenders_.empty() ? 0 : contenders_.size() - 1);
  }

  // After every round, unless that would take over a twentieth of the time.
  void save_if_due() {
    constexpr int work_for_a_save = 20;
    constexpr std::chrono::milliseconds trifling(5);
    const Wall::time_point start = Wall::now();
    if (!context_.saves_often || start < next_save_) return;
    context_.save(snapshot());
    const Wall::time_point end = Wall::now();
    next_save_ = end + work_for_a_save * (end - start - trifling);
  }

  // The entries that have been checked, ranked on the rounds that are over.
  [[nodiscard]] Board snapshot() const {
    Board board = board_;
    board.rounds = context_.rounds.value_or(board.progress->rounds_done);
    const std::uint32_t unfinished = context_.subset.number_of(board.progress->rounds_done);
    for (EntryResult& result : board.entries)
      std::erase_if(result.samples, [&](const Sample& each) { return each.round >= unfinished; });
    if (!contenders_.empty()) {
      const auto ranked = std::ranges::count_if(real_contenders(), &Contender::is_sound);
      judge_control(*contenders_[control_].result, twin_, static_cast<std::size_t>(ranked), board);
    }
    std::vector<const Observations*> seen(entrants_.size());
    for (const Contender& each : real_contenders())
      seen[each.entrant - entrants_.data()] = &each.seen;
    summarise(context_, seen, board);
    for (std::size_t i = entrants_.size(); i-- > 0;) {
      if (!is_checked_[i])
        board.entries.erase(board.entries.begin() + static_cast<std::ptrdiff_t>(i));
    }
    context_.annotate(board);
    rank_board(board);
    // Only the merged board can lack rounds.
    if (context_.subset.step > 1)
      std::erase_if(board.warnings,
                    [](const Warning& each) { return each.code == too_few_rounds; });
    return board;
  }

  const Context& context_;
  std::span<const Entrant> entrants_;
  Board board_;  // its entries are in the entrants' order
  std::vector<bool> is_checked_;
  std::vector<Contender> contenders_;  // the last is the twin
  std::uint32_t passes_ = passes_in_a_round;
  std::size_t control_ = 0;
  EntryResult twin_;
  Wall::time_point next_save_;
};

}  // namespace

std::string board_clock(const std::string& clock, std::uint32_t threads) {
  return threads > 1 && clock == all_in_clock ? std::string(wall_clock) : clock;
}

Board judge(const Context& context, std::span<const Entrant> entrants) {
  return Judge(context, entrants).run();
}

}  // namespace pb
