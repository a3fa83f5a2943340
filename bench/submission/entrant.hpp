#pragma once

#include <cstdint>
#include <optional>
#include <span>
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

  // It is a child of --submissions, so what lies beside it is a rival's.
  bool from_submissions = false;
  bool has_own_folder = false;  // that child is a folder

  bool only_reference = false;  // the organiser's yardstick, and no rival
  bool must_enter = false;      // it is never passed over, and `unsupported` fails the run

  // The name of the entry that is its earlier version. Such an entry is timed, but has no place.
  std::optional<std::string> predecessor;
  bool is_predecessor = false;

  bool is_source = false;
  std::optional<std::string> source_sha256;
  std::string compiled;             // the library, once it has been
  std::vector<std::string> builds;  // the same code, linked in other layouts for the rounds
  std::optional<LoadProblem> problem;
  bool is_known_to_fail = false;  // so it was not compiled, and keeps its earlier verdict
  std::string challenge;          // whose built-in it is, unless the user asked for it

  [[nodiscard]] bool is_contestant() const { return !builtin && !only_reference; }
};

// A candidate for one challenge, ready for a runner unless it has a problem.
struct Entrant : Candidate {
  std::string file;       // absolute
  std::string functions;  // as a runner takes them
  std::vector<PrivateLibrary> private_libraries;
  std::optional<std::string> sha256;
  std::optional<std::uint64_t> code_bytes;
  std::uint64_t mapped_bytes = 0;
  bool needs_asan = false;
  bool for_windows = false;
  std::vector<std::string> imports;  // the DLLs that it needs and does not bring along
};

struct Admission {
  std::vector<std::string> functions;      // of the challenge at hand; none for whole programs
  std::vector<std::string> all_functions;  // of every challenge
  bool allow_sanitizers = false;
  std::span<const Candidate> rivals;  // all the candidates, which may include the one at hand
};

// Nothing if the library enters other challenges only, and may be passed over.
std::optional<Entrant> admit(const Candidate& candidate, const Admission& admission);

}  // namespace pb
