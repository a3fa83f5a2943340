#include "judge/scheduling/slow_starts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "judge/launching/postmortem.hpp"
#include "support/cores.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using namespace std::chrono_literals;
using Wall = std::chrono::steady_clock;

class WaitingRoom {
 public:
  explicit WaitingRoom(const Context& context) : context_(context) {}

  [[nodiscard]] std::size_t size() const { return starts_.size(); }

  void admit(const Entrant& entrant) {
    constexpr std::size_t most_at_once = 100;
    while (size() >= most_at_once) look();
    try {
      Start start{&entrant, context_.launch(entrant), Wall::now()};
      if (!start.executor->is_still_loading(100ms)) return;
      starts_.push_back(std::move(start));
      look();
    } catch (const EntryFailed&) {
      return;  // the gate will say why
    }
  }

  void look() {
    // However many share the cores, each gets a quarter of its limit on one of them.
    constexpr std::size_t most_for_a_core = 4;
    starts_.remove_if([](Start& start) { return !start.executor->is_still_loading(2ms); });
    const double crowding =
        static_cast<double>(size()) / static_cast<double>(most_for_a_core * usable_core_count());
    const Wall::time_point now = Wall::now();
    for (Start& start : starts_) {
      start.used += (now - std::exchange(start.seen, now)) / std::max(crowding, 1.0);
      start.most_beside = std::max(start.most_beside, size() - 1);
      if (start.used > context_.setup_limit) hangs.emplace(start.entrant, failure_of(start));
    }
    starts_.remove_if([&](const Start& start) { return hangs.contains(start.entrant); });
    keep_within_memory();
  }

  std::map<const Entrant*, EntryFailed> hangs;

 private:
  struct Start {
    const Entrant* entrant;
    std::unique_ptr<Executor> executor;
    Wall::time_point seen;
    Seconds used{};
    std::size_t most_beside = 0;
  };

  [[nodiscard]] EntryFailed failure_of(const Start& start) const {
    EntryFailed failed{timeout_fault(context_.setup_limit, true), start.executor->output()};
    if (start.most_beside >= usable_core_count()) {
      failed.fault.happened =
          fmt::format("It shared the processor with {}. If it only needs longer, judge it alone.",
                      counted(start.most_beside, "other slow set-up"));
    }
    return failed;
  }

  // The largest goes to the gate instead, and has the machine to itself there.
  void keep_within_memory() {
    const auto memory = [](const Start& start) { return start.executor->peak_memory(); };
    std::uint64_t all = 0;
    for (const Start& start : starts_) all += memory(start);
    if (size() > 1 && all > context_.memory_budget / 2)
      starts_.erase(std::ranges::max_element(starts_, {}, memory));
  }

  const Context& context_;
  std::list<Start> starts_;
};

}  // namespace

std::map<const Entrant*, EntryFailed> hanging_setups(const Context& context,
                                                     std::span<const Entrant* const> entrants) {
  std::vector<const Entrant*> doubtful(entrants.begin(), entrants.end());
  std::erase_if(doubtful, [](const Entrant* each) { return each->problem || each->builtin; });
  if (doubtful.size() < 2 || context.traits.mode.is_program) return {};
  WaitingRoom room(context);
  for (const Entrant* entrant : doubtful) room.admit(*entrant);
  // One alone holds nobody up, and the gate would only run its set-up again.
  if (room.size() == 1) return std::move(room.hangs);
  for (const std::size_t all = room.size(); room.size() > 0; room.look()) {
    context.progress("waiting for " + counted(room.size(), "slow set-up"),
                     1 - static_cast<double>(room.size()) / static_cast<double>(all));
  }
  return std::move(room.hangs);
}

}  // namespace pb
