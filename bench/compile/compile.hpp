#pragma once

#include <functional>
#include <span>

#include "compile/toolchain.hpp"
#include "record/record.hpp"
#include "submission/entrant.hpp"
#include "support/hidden_files.hpp"

namespace pb {

struct CompileOptions {
  std::filesystem::path helper;  // the program that confines a compiler
  Sandbox sandbox;               // a compilation gets as long as a set-up
  HiddenFiles hidden;
  OwnFlags flags;
  bool mactech = false;  // contestants must keep to those rules
  std::function<void(std::string_view task, double fraction)> progress = [](auto, auto) {};
};

// Gives each candidate that is source code a library from the cache, or else a problem. Under
// the rules, any other contestant gets a problem too. It compiles as many at once as there are
// cores.
void compile_sources(std::span<Candidate> candidates, const CompileOptions& options);

}  // namespace pb
