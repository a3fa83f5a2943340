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
  bool mactech = false;    // contestants must keep to those rules
  bool sanitizes = false;  // and each of them also gets a sanitized build
  std::function<void(std::string_view task, double fraction)> progress = [](auto, auto) {};
};

// Gives each candidate that is source code a library from the cache, or else a problem. Under
// the rules or the sanitizers, any other contestant gets a problem too. It compiles as many at once
// as there are cores.
void compile_sources(std::span<Candidate> candidates, const CompileOptions& options);

struct Compiled {
  std::filesystem::path library;  // in the cache
  std::optional<LoadProblem> problem;
};

// One project, by any recipe.
Compiled compile_library(const Project& project, const Recipe& recipe,
                         const CompileOptions& options);

// "FILE:LINE" for the code at each of these offsets, and then for each function that it was inlined
// into. Empty if that cannot be found out. The library is a stranger's, so its reader is confined.
std::string lines_at(const std::filesystem::path& library, std::span<const std::uint64_t> offsets,
                     const CompileOptions& options);

// "solver.c:12", for the first of these places in the entrant's file that is in its own sources.
// It compiles them again for their symbols, so `options` must be those that it was compiled with.
std::optional<std::string> source_line(const Entrant& entrant, std::span<const std::uint64_t> stack,
                                       CompileOptions options);

}  // namespace pb
