#pragma once

#include <functional>
#include <span>

#include "compile/toolchain.hpp"
#include "record/record.hpp"
#include "submission/entrant.hpp"
#include "support/files.hpp"
#include "support/hidden_files.hpp"

namespace pb {

struct CompileOptions {
  Sandbox sandbox;  // a compilation gets as long as a set-up
  HiddenFiles hidden;
  FileTexts headers;  // of the challenges, besides the bench's own

  // Whether a file that lies with an entry's sources must not be compiled with them.
  std::function<bool(const Candidate&, const std::filesystem::path&)> withholds;

  // Whether a candidate, which has its `source_sha256`, need not be compiled for its verdict.
  std::function<bool(const Candidate&)> is_known_to_fail = [](const Candidate&) { return false; };
  OwnFlags flags;
  EntryForm form;
  bool mactech = false;  // contestants must keep to those rules
  std::function<void(std::string_view task, double fraction)> progress = [](auto, auto) {};
};

// Gives each candidate that is source code a library from the cache, or else a problem. Under
// the rules, any other contestant gets a problem too. It compiles as many at once as there are
// cores.
void compile_sources(std::span<Candidate> candidates, const CompileOptions& options);

struct Compiled {
  std::filesystem::path library;  // in the cache
  std::optional<LoadProblem> problem;
};

// One project, by any recipe.
Compiled compile_library(const Project& project, const Recipe& recipe,
                         const CompileOptions& options);

// "FILE:LINE" for the code at this offset, and then for each function that it was inlined into.
// Empty if that cannot be found out. The library is a stranger's, so its reader is confined.
std::string lines_at(const std::filesystem::path& library, std::uint64_t offset,
                     const CompileOptions& options);

}  // namespace pb
