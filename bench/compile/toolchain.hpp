#pragma once

// The compilers, and the published flags.

#include "compile/project.hpp"

namespace pb {

// An organiser's, which follow the published ones and so override them. By "c", "cxx" and "rust".
using OwnFlags = std::map<std::string, std::string>;

// What a challenge asks of the way that its entries are built.
struct EntryForm {
  bool is_program = false;
  bool has_threads = false;
  bool is_timed = false;                    // so it needs its layouts
  std::vector<std::string> provided;        // functions that are left for the loader to find
  std::map<std::string, std::string> shim;  // files that are compiled with each, by their paths
  std::vector<std::string> files;           // the names that count in a folder, or none for all
  OwnFlags flags;                           // they come before the organiser's
  bool has_symbols = false;                 // that lead to the sources; its code stays the same
  bool is_sanitized = false;
  bool is_for_valgrind = false;

  bool operator==(const EntryForm&) const = default;
};

// The commands run in a copy of the project, and write into the folder above it. That has the
// bench's headers in include/, any shim in shim/, and the linker's scripts.
struct Recipe {
  static constexpr const char* product = "entry.so";
  static constexpr const char* linker_script = "exports.map";

  // Every main() is renamed to one of these. It is then dropped, with whatever only it calls.
  static constexpr const char* unused_main = "pb_unused_main";
  static constexpr const char* linker_script_text = "{ local: *pb_unused_main*; };\n";

  // In a command, this stands for the folder of the copy, which is a new one each time.
  static constexpr const char* copy_mark = "//copy//";

  std::vector<std::vector<std::string>> commands;
  std::vector<std::string> tool_folders;  // outside the system's, that the compiler must read
  std::string identity;                   // changes whenever the compiler does
  std::vector<std::string> compilers;     // the version and flags of each, for reports
  std::vector<std::string> layouts;       // its products besides that one
  std::vector<std::string> preprocessed;  // a file that it writes for each unit, if it is ANSI
};

// `ansi` is for a project in C alone, and holds it to that standard. Throws Uncompilable.
Recipe recipe_for(const Project& project, const OwnFlags& own, const EntryForm& form,
                  bool ansi = false);

// Where the symbols of a project from `home` say that its sources are.
std::filesystem::path symbols_folder(const std::filesystem::path& home);

// The libraries that a sanitized build in C or C++ must find loaded. Throws UsageError if the
// compiler has none.
const std::vector<std::string>& sanitizer_runtimes();

enum class Target : std::uint8_t { referee, driver, windows_driver };

// For a half of a package, in C or C++. Throws Uncompilable.
Recipe recipe_for_package(const Project& project, Target target);

}  // namespace pb
