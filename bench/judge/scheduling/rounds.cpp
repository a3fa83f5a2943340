// A round gives each entry a fresh process, since where a process happens to lie in memory can be
// worth several per cent for its whole life. Then the entries take turns at short slices, in a new
// order each pass, so that whatever disturbs the machine falls on all of them alike.

#include "judge/scheduling/rounds.hpp"

#include <algorithm>
#include <bit>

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

}  // namespace

class Race::Track {
  struct Lane {
    Contender* contender;
    std::unique_ptr<Session> session;
    std::uint32_t processes = 0;
    std::uint32_t process = 0;  // its number in the samples
    std::uint32_t rounds_in_process = 0;
    std::set<std::uint32_t> to_replay;
    bool is_replayed = false;
    Turns turns;
    std::optional<RoundTally> tally;

    [[nodiscard]] std::uint64_t memory() const { return contender->result->pace->memory_bytes; }
    [[nodiscard]] bool is_sound() const { return contender->is_sound(); }
  };

  using Heat = std::vector<Lane*>;

 public:
  Track(const Context& context, std::span<Contender> contenders, std::uint32_t first_round,
        std::uint32_t passes)
      : context_(context),
        passes_(passes),
        reserve_(std::min(most_soaked_up, context.memory_budget / 8)),
        random_({context.seed, Purpose::schedule, context.subset.number_of(first_round)}),
        round_(first_round) {
    for (Contender& contender : contenders) lanes_.push_back({.contender = &contender});
  }

  void run(std::span<const std::size_t> runners) {
    Heat all;
    for (const std::size_t runner : runners) all.push_back(&lanes_[runner]);
    for (Lane& lane : lanes_) {
      if (lane.session && std::ranges::count(all, &lane) == 0)
        attempt(lane, stage::replay, [&] { end_process(lane); });
    }
    plan_round(all);
    for (Heat& heat : heats(std::move(all))) run_heat(heat);
    ++round_;
  }

 private:
  // Each round is planned anew. Otherwise one unlucky trial would give an entry shorter slices than
  // its equals for the whole run, and so colder caches.
  void plan_round(const Heat& all) {
    constexpr std::uint32_t chances = 1000;
    std::vector<Pace> paces;
    for (const Lane* lane : all) paces.push_back(*lane->contender->result->pace);
    const std::vector<Turns> turns =
        plan_turns(paces, context_.traits, passes_, random_.below(chances) / double{chances});
    shapes_.clear();
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i]->turns = turns[i];
      shapes_.insert({turns[i].slice, turns[i].passes});
    }
  }

  // Wall time counts with threads, or if it is always longer, as it is for an entry that sleeps.
  void update_pace(Contender& contender) const {
    constexpr std::size_t recent = 15;
    const std::span samples(contender.result->samples);
    std::vector<double> per_case;
    for (const Sample& sample : samples.last(std::min(samples.size(), recent)))
      per_case.push_back(sample.all_in_ns / static_cast<double>(sample.cases));
    const std::vector<double>& waits = contender.seen.wall_over_cpu;
    contender.result->pace->ns_per_case =
        median(per_case) *
        (context_.traits.mode.threads > 1 ? waits.back() : std::max(1.0, std::ranges::min(waits)));
  }

  // To gain a place, an entry has to cheat in most of its processes. How many it will have is not
  // known, so the judge replays the first, and then two in secret whenever their number doubles.
  bool picks_for_replay(Lane& lane) {
    const std::uint32_t next = lane.processes++;
    if (!context_.traits.replayed || lane.contender->is_twin) return false;
    if (next == 0) return true;
    if (next == 2) lane.to_replay = {next + random_.below(next)};
    if (next > 2 && std::has_single_bit(next)) {
      lane.to_replay.clear();
      while (lane.to_replay.size() < 2) lane.to_replay.insert(next + random_.below(next));
    }
    return lane.to_replay.contains(next);
  }

  // All the round's entries at once if they fit in memory; otherwise in groups, drawn anew each
  // round. Half of the memory is for a heat, and half for processes that live through several
  // rounds.
  std::vector<Heat> heats(Heat all) {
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
             std::size_t Turns::*count) const {
    std::size_t most = 0;
    for (const Lane* lane : heat) most = std::max(most, lane->turns.*count);
    return Batch::drawn(context_, {context_.seed, purpose, context_.subset.number_of(round_), pass},
                        most);
  }

  void run_heat(Heat& heat) {
    const Batch first = draw(heat, Purpose::first_warm_up, 0, &Turns::first_warm_up);
    for (Lane* lane : heat) attempt(*lane, stage::rounds, [&] { start(*lane); });
    // Otherwise the last to start still has in the shared cache the tables that it has just built.
    reserve_.sweep(3 * std::ranges::max(heat, {}, &Lane::memory)->memory());
    for (Lane* lane : heat) attempt(*lane, stage::rounds, [&] { warm(*lane, first); });

    Heat running = heat;
    for (std::uint32_t pass = 0;; ++pass) {
      std::erase_if(running, [&](Lane* lane) { return pass >= lane->turns.passes; });
      if (running.empty()) break;
      const Batch warm_up = draw(running, Purpose::warm_up, pass, &Turns::warm_up);
      const Batch timed = draw(running, Purpose::timed, pass, &Turns::slice);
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
      lane.contender->result->samples.clear();
    }
    lane.contender->spent += Wall::now() - start;
  }

  void start(Lane& lane) {
    if (!lane.session) {
      const std::vector<Sample>& samples = lane.contender->result->samples;
      lane.process =
          samples.empty() ? context_.subset.first : samples.back().process + context_.subset.step;
      lane.rounds_in_process = 0;
      lane.is_replayed = picks_for_replay(lane);
      lane.session = std::make_unique<Session>(
          context_, *lane.contender->entrant, lane.is_replayed,
          Layout::of_round(context_.seed, context_.subset.number_of(round_)));
      lane.contender->seen.setup_ns.push_back(lane.session->startup().setup_cpu.count());
    }
  }

  void warm(Lane& lane, const Batch& first) const {
    if (const std::size_t count = lane.turns.first_warm_up; count > 0)
      lane.session->run(first, first.last(count), CheckMode::timed);
    lane.tally.emplace(context_, Shape{lane.turns.slice, lane.turns.passes}, shapes_);
  }

  static void run_slice(Lane& lane, const Batch& warm_up, const Batch& timed) {
    // An entry that works between its turns, to slow a rival or to get ahead, pays for it here.
    Nanoseconds idle{};
    if (const std::size_t count = lane.turns.warm_up; count > 0) {
      idle = lane.session->run(warm_up, warm_up.last(count), CheckMode::timed).timing.idle_cpu;
    }
    const Outcome slice = lane.session->run(timed, timed.last(lane.turns.slice), CheckMode::timed);
    lane.tally->add(slice,
                    std::max(slice.timing.cpu + slice.timing.idle_cpu + idle, Nanoseconds(1)));
  }

  [[nodiscard]] bool may_live_on(const Lane& lane) const {
    if (lane.rounds_in_process >= lane.contender->plan.rounds_per_process) return false;
    std::uint64_t memory = 0;
    std::size_t count = 0;
    for (const Lane& other : lanes_) {
      if (!other.session || other.contender->plan.rounds_per_process == 1) continue;
      memory += other.memory();
      ++count;
    }
    return count == 1 || (memory <= context_.memory_budget / 2 && count <= most_live_runners);
  }

  void finish(Lane& lane) {
    lane.tally->finish(context_.subset.number_of(round_), lane.process, *lane.contender);
    update_pace(*lane.contender);
    ++lane.rounds_in_process;
    if (!may_live_on(lane)) end_process(lane);
  }

  void end_process(Lane& lane) {
    Contender& contender = *lane.contender;
    contender.seen.peak_memory = std::max(contender.seen.peak_memory, lane.session->peak_memory());
    const History history = lane.session->end();
    lane.session.reset();
    if (lane.is_replayed) replay(context_, *contender.entrant, history, random_);
  }

  const Context& context_;
  std::uint32_t passes_;
  FragmentReserve reserve_;
  Random random_;
  std::vector<Lane> lanes_;
  std::set<Shape> shapes_;
  std::uint32_t round_;
};

Race::Race(const Context& context, std::span<Contender> contenders, std::uint32_t first_round,
           std::uint32_t passes)
    : track_(std::make_unique<Track>(context, contenders, first_round, passes)) {}

Race::~Race() = default;

void Race::run(std::span<const std::size_t> runners) { track_->run(runners); }

}  // namespace pb
