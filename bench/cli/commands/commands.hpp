#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "cli/terminal/options.hpp"

namespace pb {

enum class Exit : std::uint8_t {
  fine = 0,
  failed = 1,  // a submitted entry, a regression gate or a puzzle
  bad_usage = 2,
  bench_fault = 3,
};

struct Command {
  std::string_view name;
  std::string_view summary;
  Syntax (*syntax)();
  Exit (*run)(const Invocation&, const Arguments&);
};

// The default first. The help, the man page and the shells' completion all come from this.
std::span<const Command> all_commands();

Syntax run_syntax();
Syntax list_syntax();
Syntax new_syntax();
Syntax solve_syntax();
Syntax watch_syntax();
Syntax profile_syntax();
Syntax generate_syntax();
Syntax report_syntax();
Syntax merge_syntax();
Syntax challenge_syntax();
Syntax serve_syntax();
Syntax submit_syntax();
Syntax autograder_syntax();

Exit run_command(const Invocation& invocation, const Arguments& typed);
Exit list_command(const Invocation& invocation, const Arguments& arguments);
Exit new_command(const Invocation& invocation, const Arguments& arguments);
Exit solve_command(const Invocation& invocation, const Arguments& arguments);
Exit watch_command(const Invocation& invocation, const Arguments& arguments);
Exit profile_command(const Invocation& invocation, const Arguments& arguments);
Exit generate_command(const Invocation& invocation, const Arguments& arguments);
Exit report_command(const Invocation& invocation, const Arguments& arguments);
Exit challenge_command(const Invocation& invocation, const Arguments& arguments);
Exit serve_command(const Invocation& invocation, const Arguments& arguments);
Exit submit_command(const Invocation& invocation, const Arguments& arguments);
Exit autograder_command(const Invocation& invocation, const Arguments& arguments);
Exit merge_command(const Invocation& invocation, const Arguments& arguments);

}  // namespace pb
