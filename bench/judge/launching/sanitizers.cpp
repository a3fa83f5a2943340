#include "judge/launching/sanitizers.hpp"

#include <fmt/format.h>

#include "judge/launching/machine.hpp"
#include "support/files.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::uint64_t resident_bytes(pid_t process) {
  std::uint64_t bytes =
      kib_field(read_system_file(fmt::format("/proc/{}/status", process)), "VmRSS");
  const std::string children =
      read_system_file(fmt::format("/proc/{0}/task/{0}/children", process));
  for (const std::string_view word : words_of(children)) {
    if (const auto child = parse_number<pid_t>(word)) bytes += resident_bytes(*child);
  }
  return bytes;
}

}  // namespace

Sandbox limits_for(const Entrant& entrant, Sandbox sandbox) {
  constexpr double slowdown = 10;
  if (!entrant.is_sanitized) return sandbox;
  sandbox.time_limit_s *= slowdown;
  sandbox.setup_limit_s *= slowdown;
  // Freed blocks are held back for a while, and every block has margins.
  sandbox.memory_limit_bytes += sandbox.memory_limit_bytes / 2 + (256 << 20);
  return sandbox;
}

std::uint64_t address_limit(const Entrant& entrant, const Sandbox& sandbox) {
  return entrant.is_sanitized ? std::uint64_t{1} << 60 : sandbox.memory_limit_bytes;
}

bool has_outgrown(const Entrant& entrant, const Sandbox& sandbox, pid_t process) {
  return entrant.is_sanitized && resident_bytes(process) > sandbox.memory_limit_bytes;
}

// Each ends a report with abort(), so that the stack is written as it is for any crash.
std::vector<std::string> sanitizer_settings(const Entrant& entrant) {
  if (!entrant.is_sanitized) return {};
  const std::string both =
      "abort_on_error=1:symbolize=0:handle_segv=0:handle_sigbus=0:"
      "handle_sigfpe=0:use_sigaltstack=0:disable_coredump=0";
  return {"UBSAN_OPTIONS=" + both,
          "ASAN_OPTIONS=" + both +
              ":detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2:print_legend=0:"
              "quarantine_size_mb=64:verify_asan_link_order=0:stack_trace_format=%n"};
}

}  // namespace pb
