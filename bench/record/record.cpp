#include "record/record.hpp"

#include <algorithm>
#include <array>

namespace pb {
namespace {

constexpr auto verdict_names = std::to_array<std::string_view>(
    {"pass", "wrong-answer", "bad-move", "move-loop", "missed-illegal", "false-illegal",
     "inconsistent", "crash", "timeout", "memory-limit", "forbidden-call", "load-error",
     "compile-error", "rule-violation", "unsupported"});
static_assert(verdict_names.size() == static_cast<std::size_t>(Verdict::unsupported) + 1);

constexpr auto clock_names = std::to_array<std::string_view>({"solve", "all-in"});

template <typename Enum, typename Names>
std::optional<Enum> find_name(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  return verdict_names[static_cast<std::size_t>(verdict)];
}

std::optional<Verdict> verdict_named(std::string_view name) {
  return find_name<Verdict>(verdict_names, name);
}

std::string_view to_string(Clock clock) { return clock_names[static_cast<std::size_t>(clock)]; }

std::optional<Clock> clock_named(std::string_view name) {
  return find_name<Clock>(clock_names, name);
}

bool EntryResult::has_note(std::string_view note) const {
  return std::ranges::find(notes, note) != notes.end();
}

}  // namespace pb
