#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/course.hpp"
#include "submission/dependencies.hpp"

namespace pb {

// Someone who handed an entry in, as a course system names them.
struct Sender {
  std::string name;              // empty if it gives none
  std::vector<std::string> ids;  // a number, a login or an e-mail address
};

// A file that someone wants judged.
struct Candidate {
  std::string name;
  std::string path;        // as typed, unless it had to be unpacked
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

  std::optional<std::string> origin;  // as typed, if it is unpacked from one archive or folder
  bool is_unpacked = false;
  std::optional<HandIn> hand_in;
  std::vector<Sender> senders;
  std::optional<std::string> own_deadline;  // that its course system has given it

  bool is_source = false;
  std::optional<std::string> source_sha256;
  std::string compiled;             // the library, once it has been
  std::vector<std::string> builds;  // the same code, linked in other layouts for the rounds
  std::vector<std::string> compiler_warnings;
  std::vector<std::string> compiled_with;
  std::vector<std::string> dropped_copies;      // of its sources, each as a sentence
  std::string sanitized_build;                  // if it must also pass the checks in that form
  std::vector<std::string> sanitizer_runtimes;  // which that needs loaded first
  std::string tables;                           // a file that the bench has made for a built-in
  std::optional<LoadProblem> problem;
  bool is_known_to_fail = false;  // so it was not compiled, and keeps its earlier verdict
  std::string challenge;          // whose built-in it is, unless the user asked for it

  [[nodiscard]] bool is_contestant() const { return !builtin && !only_reference; }

  // What to give the bench so as to judge it again.
  [[nodiscard]] const std::string& typed_path() const { return origin ? *origin : path; }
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
  bool is_sanitized = false;         // `file` is its sanitized build

  // Nothing if it has no such build.
  [[nodiscard]] std::optional<Entrant> under_sanitizers() const;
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
