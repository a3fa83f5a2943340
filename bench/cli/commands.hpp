#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pb {

enum class Exit : std::uint8_t {
  fine = 0,
  failed = 1,  // a submitted entry, a regression gate or a puzzle
  bad_usage = 2,
  bench_fault = 3,
};

struct Invocation {
  std::string program;  // as typed, for commands that the user can paste
  std::vector<std::string> words;
};

Exit run_command(const Invocation& invocation);
Exit list_command(const Invocation& invocation);
Exit new_command(const Invocation& invocation);
Exit solve_command(const Invocation& invocation);
Exit watch_command(const Invocation& invocation);
Exit profile_command(const Invocation& invocation);
Exit report_command(const Invocation& invocation);
Exit generate_command(const Invocation& invocation);

}  // namespace pb
