#include "judge/scheduling/budget.hpp"

namespace pb {

std::optional<Fault> Budget::charge(const std::string& entry, Seconds taken) {
  constexpr Seconds longest_hold_up{0.1};
  Account& account = accounts_[entry];
  ++account.cases;
  if (taken <= allowed_) return std::nullopt;
  const bool is_rare = ++account.overruns <= 2 + account.cases / 50;
  if (forgives_ && is_rare && taken <= allowed_ + longest_hold_up) return std::nullopt;
  return Fault{
      Verdict::timeout, "went past the budget of " + format_time(allowed_) + " for a case",
      "It took " + format_time(taken) + ".",
      "an answer within the budget. Build tables in EntrySetup, whose time does not count"};
}

}  // namespace pb
