#pragma once

// From the command line's ENTRY words to a list of files with unique names.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// One word: [NAME=]PATH, which may be an archive or a folder of sources or of libraries, or the
// name of a built-in. Of an archive's libraries, it takes the one with the `functions`. Throws
// UsageError if there is no such thing.
std::vector<Candidate> resolve(const std::string& word, std::span<const Candidate> builtins,
                               std::span<const std::string> functions = {});

struct EntryRequest {
  std::vector<std::string> entries;
  std::optional<std::string> reference;  // a word as above, or the name of one of the entries
  std::vector<Candidate> yardsticks;     // the built-ins that join the others
  std::vector<std::string> submissions;  // downloads, the earliest first
  std::vector<std::string> functions;    // of every challenge
  std::vector<std::filesystem::path> left_out;  // of the submissions
  bool is_graded = false;                       // so each name is a student, who has one entry
};

struct EntryList {
  std::vector<Candidate> candidates;
  std::optional<std::string> reference;  // its name
};

EntryList assemble(const EntryRequest& request, std::span<const Candidate> builtins);

}  // namespace pb
