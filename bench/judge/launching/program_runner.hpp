#pragma once

// Entries that are whole programs.

#include "judge/launching/executor.hpp"
#include "record/record.hpp"
#include "support/hidden_files.hpp"

namespace pb {

// What a package says of its programs.
struct ProgramSpec {
  std::string file;  // the name under which they find their input too; may be empty
  std::vector<std::string> arguments;
  std::uint32_t processes = 1;  // in one case, with its first, on a board with threads
  bool compares_tokens = false;
  std::uint64_t output_bytes = 0;
};

Launcher program_launcher(const ProgramSpec& spec, std::uint32_t threads, const Sandbox& sandbox,
                          const HiddenFiles& hidden);

// Runs one program on any input, and gives its answer. That throws EntryFailed.
using ProgramCall = std::function<std::vector<std::byte>(const Descriptor& input)>;
ProgramCall program_call(const Entrant& entrant, const ProgramSpec& spec, std::uint32_t threads,
                         const Sandbox& sandbox, const HiddenFiles& hidden);

}  // namespace pb
