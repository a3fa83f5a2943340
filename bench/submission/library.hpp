#pragma once

// What can be learnt about a shared library or a program without running any of it.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace pb {

struct LoadProblem {
  std::string cause;
  std::string remedy;
  std::optional<std::string> compiler_output;  // if it is source code that did not compile
  std::optional<std::string> violations;       // of the rules; `remedy` then states those
};

struct Library {
  std::optional<LoadProblem> problem;  // if it cannot be loaded for any challenge
  std::optional<std::string> sha256;
  std::optional<std::uint64_t> code_bytes;  // loadable bytes in the file
  std::uint64_t mapped_bytes = 0;           // those and its zeroed data

  bool symbols_known = false;  // false if its section headers were stripped
  std::set<std::string> exported;
  std::set<std::string> internal;  // defined but not exported, unless the library is stripped
  bool for_windows = false;
  bool is_program = false;
  bool sanitized = false;
  bool needs_asan = false;

  std::vector<std::string> needed;
  std::vector<std::string> search_path;
};

constexpr const char* how_to_build = "build it with: cc -O2 -shared -fPIC -o entry.so entry.c";

Library inspect(const std::filesystem::path& path);

}  // namespace pb
