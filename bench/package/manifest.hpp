#pragma once

// What a package's challenge.toml says. docs/reference/packages.md lists its keys.

#include <string>
#include <vector>

#include "judge/launching/program_runner.hpp"
#include "record/record.hpp"
#include "workload/messages.hpp"

namespace pb {

constexpr const char* manifest_name = "challenge.toml";

struct SuiteSpec {
  std::string name;
  std::string summary;
  std::uint32_t version = 1;
  bool is_secret = false;
  bool has_few_cases = false;        // on purpose, so `verify` lets them repeat
  std::vector<FamilySpec> families;  // at least one

  // Its own, or else the package's.
  std::optional<Score> score;
  std::optional<double> budget_s;
  bool replayed = false;
};

// An option of the command line that a package adds.
struct Setting {
  enum class Use : std::uint8_t {
    always,
    own_cases,  // a suite sets its own
    suite,      // it says how to read the user's cases, or else describes a suite
  };

  std::string name;
  std::string value;  // what the help calls it
  std::string help;
  Use use = Use::always;
  bool names_file = false;
  std::optional<std::string> default_value;
  std::optional<std::pair<std::int64_t, std::int64_t>> range;  // if it is a whole number

  // The value in its plainest spelling. Throws UsageError, which calls the setting `subject`.
  [[nodiscard]] std::string checked(const std::string& given, std::string_view subject) const;
};

// A word of the manifest that names a file, and the place where it does.
struct PlacedWord {
  std::string word;
  std::string place;
};

struct Manifest {
  std::string name;
  std::string summary;
  std::vector<std::string> functions;  // an entry exports all of these
  std::vector<std::string> provided;   // and may call these, which the driver defines
  std::optional<ProgramSpec> program;  // or else it is a whole program
  std::uint32_t threads = 1;
  std::vector<std::string> files;            // of an entry's folder, the names that count
  std::map<std::string, std::string> flags;  // for compiling entries, by language
  std::vector<SuiteSpec> suites;             // at least one, the default first
  std::vector<Setting> settings;
  std::vector<FigureLabel> figures;
  std::vector<PlacedWord> builtins;  // the entries that join every board, besides the reference
  std::optional<PlacedWord> solver;
  std::vector<PlacedWord> secrets;
  std::optional<std::string> clock;  // its own, if it has one
  Tolerance tolerance;
  bool is_sanitized = false;
  bool solver_has_threads = false;
  bool has_several_answers = false;
  double referee_limit_s = 0;
  std::uint64_t buffer_bytes = 0;

  // For when the user sets none.
  std::optional<double> time_limit_s;
  std::optional<double> memory_limit_mib;

  // For `bench watch`: the cell of its picture at each place of the screen, or -1.
  std::vector<std::vector<std::int64_t>> watch_rows;

  // Its keys that bear on cases and answers, spelt in one way.
  std::string essence;

  // Throws UsageError, with the file, line and cause.
  static Manifest read(const std::string& path, const std::string& default_name);

  // Null if there is none.
  [[nodiscard]] const Setting* setting(std::string_view wanted) const;
};

// The manifest without its comments, its secret suites and these built-ins.
std::string public_manifest(const std::string& path, const std::string& name,
                            const std::vector<std::string>& secret_builtins);

}  // namespace pb
