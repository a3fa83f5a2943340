#include "judge/scheduling/slow_starts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/launching/machine.hpp"
#include "judge/launching/postmortem.hpp"
#include "support/text.hpp"

namespace pb {

WaitingRoom::WaitingRoom(const Context& context, std::span<const Entrant* const> entrants)
    : context_(context), spare_cores_(allowed_cores()) {
  for (const int core : cores_for(context.traits.mode.threads)) std::erase(spare_cores_, core);
  std::vector<const Entrant*> doubtful(entrants.begin(), entrants.end());
  std::erase_if(doubtful, [](const Entrant* each) { return each->problem || each->builtin; });
  if (doubtful.size() < 2 || context.traits.mode.is_program) return;
  for (const Entrant* entrant : doubtful) admit(*entrant);
  // One alone holds nobody up, and the gate would only run its set-up again.
  if (starts_.size() == 1) starts_.clear();
  if (spare_cores_.empty()) hangs_ = wait();
  look_in();
}

bool WaitingRoom::holds(const Entrant& entrant) const {
  return hangs_.contains(&entrant) || std::ranges::count(starts_, &entrant, &Start::entrant) > 0;
}

void WaitingRoom::look_in() { look(spare_cores_, false); }

std::map<const Entrant*, EntryFailed> WaitingRoom::wait() {
  for (const std::size_t all = starts_.size(); !starts_.empty(); look(allowed_cores(), true)) {
    context_.progress("waiting for " + counted(starts_.size(), "slow set-up"),
                      1 - static_cast<double>(starts_.size()) / static_cast<double>(all));
  }
  return std::move(hangs_);
}

void WaitingRoom::admit(const Entrant& entrant) {
  constexpr std::size_t most_at_once = 100;
  constexpr std::chrono::milliseconds at_once(100);
  while (starts_.size() >= most_at_once) look(allowed_cores(), true);
  try {
    Start start{&entrant, context_.launch(entrant), std::chrono::steady_clock::now()};
    if (!start.executor->is_still_loading(allowed_cores(), at_once)) return;
    starts_.push_back(std::move(start));
    look(spare_cores_.empty() ? allowed_cores() : spare_cores_, true);
  } catch (const EntryFailed&) {
    return;  // the gate will say why
  }
}

void WaitingRoom::look(std::span<const int> cores, bool is_watching) {
  // However many share the cores, each gets a quarter of its limit on one of them.
  constexpr std::size_t most_for_a_core = 4;
  const std::chrono::milliseconds patience(is_watching ? 2 : 0);
  starts_.remove_if(
      [&](Start& start) { return !start.executor->is_still_loading(cores, patience); });
  const auto now = std::chrono::steady_clock::now();
  for (Start& start : starts_) {
    const double crowding =
        static_cast<double>(starts_.size()) / static_cast<double>(most_for_a_core * cores.size());
    start.used += (now - std::exchange(start.seen, now)) / std::max(crowding, 1.0);
    // One that prints may be held up until its output is read, so the end is always watched.
    if (!is_watching) start.used = std::min(start.used, 0.9 * context_.setup_limit);
    start.most_beside = std::max(start.most_beside, starts_.size() - 1);
    if (start.used > context_.setup_limit) hangs_.emplace(start.entrant, failure_of(start));
  }
  starts_.remove_if([&](const Start& start) { return hangs_.contains(start.entrant); });
  keep_within_memory();
}

EntryFailed WaitingRoom::failure_of(const Start& start) const {
  EntryFailed failed{timeout_fault(context_.setup_limit, true), start.executor->output()};
  if (start.most_beside >= usable_core_count()) {
    failed.fault.happened = fmt::format(
        "It shared the processor with {}. Run it alone to see whether it only needed more time.",
        counted(start.most_beside, "other slow set-up"));
  }
  return failed;
}

// The largest goes to the gate instead, and has the machine to itself there.
void WaitingRoom::keep_within_memory() {
  const auto memory = [](const Start& start) { return start.executor->peak_memory(); };
  std::uint64_t all = 0;
  for (const Start& start : starts_) all += memory(start);
  if (starts_.size() > 1 && all > context_.memory_budget / 2)
    starts_.erase(std::ranges::max_element(starts_, {}, memory));
}

}  // namespace pb
