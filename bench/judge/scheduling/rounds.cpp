// A round gives each entry a fresh process, since where a process happens to lie in memory can be
// worth several per cent for its whole life. Then the entries take turns at short slices, in a new
// order each pass, so that whatever disturbs the machine falls on all of them alike.

#include "judge/scheduling/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/scheduling/diagnose.hpp"
#include "judge/scheduling/fragment_reserve.hpp"
#include "judge/scheduling/replay.hpp"
#include "judge/scheduling/round_tally.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

// Keeps the judge's descriptors, and the memory that it shares with runners, within bounds.
constexpr std::size_t most_live_runners = 200;

constexpr std::uint64_t most_soaked_up = 128 << 20;

struct Lane {
  Contender* contender;
  std::unique_ptr<Session> session;
  std::uint32_t processes = 0;
  std::set<std::uint32_t> to_replay;
  Seconds spent{};
  std::optional<RoundTally> tally;

  [[nodiscard]] const Plan& plan() const { return contender->plan; }
  [[nodiscard]] std::uint64_t memory() const { return contender->pace.memory; }
  [[nodiscard]] bool is_sound() const { return contender->result->verdict == Verdict::pass; }
};

using Heat = std::vector<Lane*>;

class Race {
 public:
  Race(const Context& context, std::span<Contender> contenders)
      : context_(context), random_({context.seed, Purpose::schedule, context.subset.first}) {
    for (Contender& contender : contenders) {
      lanes_.push_back({.contender = &contender, .to_replay = pick_replays(contender.plan)});
      shapes_.insert({contender.plan.slice, contender.plan.passes});
    }
  }

  void run() {
    std::uint32_t rounds = 0;
    for (const Lane& lane : lanes_) rounds = std::max(rounds, lane.plan().rounds);
    for (round_ = 0; round_ < rounds; ++round_) {
      context_.progress(fmt::format("round {} of {}", round_ + 1, rounds),
                        static_cast<double>(round_) / rounds);
      for (Heat& heat : heats()) run_heat(heat);
    }
  }

 private:
  // To gain a place, an entry has to cheat in most of its processes. Half of them cannot miss that,
  // and eight out of sixty do so less than once in 5,000 runs.
  std::set<std::uint32_t> pick_replays(const Plan& plan) {
    constexpr std::uint32_t most_replays = 8;
    if (!context_.traits.replayed) return {};
    const std::uint32_t processes = (plan.rounds - 1) / plan.rounds_per_process + 1;
    std::set<std::uint32_t> picked;
    while (picked.size() < std::min((processes + 1) / 2, most_replays))
      picked.insert(random_.below(processes));
    return picked;
  }

  [[nodiscard]] static bool runs_in(const Lane& lane, std::uint32_t round) {
    return lane.is_sound() && round < lane.plan().rounds && lane.spent < lane.plan().allowance;
  }

  // All the round's entries at once if they fit in memory; otherwise in groups, drawn anew each
  // round. Half of the memory is for a heat, and half for processes that live through several
  // rounds.
  std::vector<Heat> heats() {
    Heat all;
    for (Lane& lane : lanes_) {
      if (runs_in(lane, round_)) all.push_back(&lane);
    }
    random_.shuffle(std::span(all));

    // Equal sizes, since an entry in a small heat keeps more of the cache.
    const std::size_t fewest_heats = all.size() / (most_live_runners + 1) + 1;
    const std::size_t largest_heat = (all.size() + fewest_heats - 1) / fewest_heats;
    std::vector<Heat> heats;
    std::uint64_t memory = 0;
    for (Lane* lane : all) {
      memory += lane->memory();
      if (heats.empty() || memory > context_.memory_budget / 2 ||
          heats.back().size() == largest_heat) {
        heats.emplace_back();
        memory = lane->memory();
      }
      heats.back().push_back(lane);
    }
    return heats;
  }

  // As many cases as the hungriest entry needs; the others take the last of them.
  Batch draw(const Heat& heat, Purpose purpose, std::uint32_t pass,
             std::size_t Plan::*count) const {
    std::size_t most = 0;
    for (const Lane* lane : heat) most = std::max(most, lane->plan().*count);
    return Batch::drawn(context_, {context_.seed, purpose, context_.subset.number_of(round_), pass},
                        most);
  }

  void run_heat(Heat& heat) {
    const Batch first = draw(heat, Purpose::first_warm_up, 0, &Plan::first_warm_up);
    for (Lane* lane : heat) attempt(*lane, stage::rounds, [&] { start(*lane, first); });

    Heat running = heat;
    for (std::uint32_t pass = 0;; ++pass) {
      std::erase_if(running, [&](Lane* lane) { return pass >= lane->plan().passes; });
      if (running.empty()) break;
      const Batch warm_up = draw(running, Purpose::warm_up, pass, &Plan::warm_up);
      const Batch timed = draw(running, Purpose::timed, pass, &Plan::slice);
      random_.shuffle(std::span(running));
      for (Lane* lane : running)
        attempt(*lane, stage::rounds, [&] { run_slice(*lane, warm_up, timed); });
    }
    for (Lane* lane : heat) attempt(*lane, stage::replay, [&] { finish(*lane); });
  }

  // Does nothing for an entry that has failed, and records a failure that `work` throws.
  void attempt(Lane& lane, std::string_view stage, const std::function<void()>& work) {
    if (!lane.is_sound()) return;
    const Wall::time_point start = Wall::now();
    try {
      work();
    } catch (EntryFailed& failed) {
      const History history = lane.session ? lane.session->end() : History{};
      lane.session.reset();
      record_failure(context_, *lane.contender->entrant, stage, std::move(failed), history,
                     *lane.contender->result);
    }
    lane.spent += Wall::now() - start;
  }

  void start(Lane& lane, const Batch& first) {
    if (!lane.session) {
      lane.session = std::make_unique<Session>(context_, *lane.contender->entrant,
                                               lane.to_replay.contains(lane.processes++));
      lane.contender->seen.setup_ns.push_back(lane.session->startup().setup_cpu.count());
    }
    if (const std::size_t count = lane.plan().first_warm_up; count > 0)
      lane.session->run(first, first.last(count), CheckMode::timed);
    lane.tally.emplace(context_, Shape{lane.plan().slice, lane.plan().passes}, shapes_);
  }

  static void run_slice(Lane& lane, const Batch& warm_up, const Batch& timed) {
    // An entry that works between its turns, to slow a rival or to get ahead, pays for it here.
    Nanoseconds idle{};
    if (const std::size_t count = lane.plan().warm_up; count > 0) {
      idle = lane.session->run(warm_up, warm_up.last(count), CheckMode::timed).timing.idle_cpu;
    }
    const Outcome slice = lane.session->run(timed, timed.last(lane.plan().slice), CheckMode::timed);
    lane.tally->add(slice,
                    std::max(slice.timing.cpu + slice.timing.idle_cpu + idle, Nanoseconds(1)));
  }

  [[nodiscard]] bool may_live_on(const Lane& lane) const {
    if (!runs_in(lane, round_ + 1) || (round_ + 1) % lane.plan().rounds_per_process == 0)
      return false;
    std::uint64_t memory = 0;
    std::size_t count = 0;
    for (const Lane& other : lanes_) {
      if (!other.session || other.plan().rounds_per_process == 1) continue;
      memory += other.memory();
      ++count;
    }
    return count == 1 || (memory <= context_.memory_budget / 2 && count <= most_live_runners);
  }

  void finish(Lane& lane) {
    Contender& contender = *lane.contender;
    const std::uint32_t process = lane.processes - 1;
    lane.tally->finish(context_.subset.number_of(round_), context_.subset.number_of(process),
                       contender);
    if (may_live_on(lane)) return;

    contender.seen.peak_memory = std::max(contender.seen.peak_memory, lane.session->peak_memory());
    const History history = lane.session->end();
    lane.session.reset();
    if (lane.to_replay.contains(process)) replay(context_, *contender.entrant, history, random_);
  }

  const Context& context_;
  Random random_;
  std::vector<Lane> lanes_;
  std::set<Shape> shapes_;
  std::uint32_t round_ = 0;
};

}  // namespace

void run_rounds(const Context& context, std::span<Contender> contenders) {
  const FragmentReserve reserve(std::min(most_soaked_up, context.memory_budget / 8));
  Race(context, contenders).run();
}

}  // namespace pb
