#include "record/record.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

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

bool EntryResult::is_fixture() const {
  return builtin && name == std::filesystem::path(path).stem();
}

bool Board::is_like(const Board& other) const {
  return challenge == other.challenge && suite == other.suite && workload == other.workload &&
         clock == other.clock;
}

const EntryResult* Board::entry_named(std::string_view name) const {
  const auto found = std::ranges::find(entries, name, &EntryResult::name);
  return found == entries.end() ? nullptr : &*found;
}

std::string guard_letters(const Sandbox& sandbox) {
  return std::string(sandbox.landlock ? "l" : "") + (sandbox.seccomp ? "s" : "");
}

void redact(Record& record) {
  record.redacted = true;
  record.seed.reset();
  for (Board& board : record.boards) {
    for (EntryResult& entry : board.entries) {
      entry.showcase.reset();
      if (!entry.failure) continue;
      Failure& failure = *entry.failure;
      failure.reproduce.reset();
      if (failure.stage != "load") failure = {.stage = failure.stage, .happened = entry.detail};
    }
  }
}

}  // namespace pb
