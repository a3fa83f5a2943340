#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "submission/dependencies.hpp"

namespace pb {

// A file that someone wants judged.
struct Candidate {
  std::string name;
  std::string path;        // as typed
  bool named = false;      // by the user, as NAME=PATH
  bool builtin = false;    //
  bool submitted = false;  // the user asked for it, so its failure fails the run
};

// A candidate for one challenge, ready for a runner unless it has a problem.
struct Entrant : Candidate {
  std::optional<LoadProblem> problem;
  std::string file;  // absolute
  std::vector<PrivateLibrary> private_libraries;
  std::optional<std::string> sha256;
  std::optional<std::uint64_t> code_bytes;
  std::uint64_t mapped_bytes = 0;
  bool needs_asan = false;
};

struct Admission {
  std::vector<std::string> functions;      // of the challenge at hand
  std::vector<std::string> all_functions;  // of every challenge
  bool allow_sanitizers = false;
};

// Nothing if the library enters other challenges only.
std::optional<Entrant> admit(const Candidate& candidate, const Admission& admission);

}  // namespace pb
