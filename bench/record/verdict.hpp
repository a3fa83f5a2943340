#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pb {

enum class Verdict : std::uint8_t {
  pass,
  wrong_answer,
  bad_move,
  move_loop,
  missed_illegal,
  false_illegal,
  inconsistent,
  crash,
  timeout,
  memory_limit,
  forbidden_call,
  load_error,
  compile_error,
  rule_violation,
  unsupported,
};

constexpr auto verdict_names = std::to_array<std::string_view>(
    {"pass", "wrong-answer", "bad-move", "move-loop", "missed-illegal", "false-illegal",
     "inconsistent", "crash", "timeout", "memory-limit", "forbidden-call", "load-error",
     "compile-error", "rule-violation", "unsupported"});
static_assert(verdict_names.size() == static_cast<std::size_t>(Verdict::unsupported) + 1);

constexpr std::string_view to_string(Verdict verdict) {
  return verdict_names[static_cast<std::size_t>(verdict)];
}

constexpr std::optional<Verdict> verdict_named(std::string_view name) {
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    if (verdict_names[i] == name) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

// `unsupported` leaves an entry unranked, but is not held against it.
constexpr bool is_failure(Verdict verdict) {
  return verdict != Verdict::pass && verdict != Verdict::unsupported;
}

struct Warning {
  std::string code;
  std::string message;  // the cause, then the remedy
};

}  // namespace pb
