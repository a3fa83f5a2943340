#pragma once

// From the command line's ENTRY words to a list of files with unique names.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// One word: [NAME=]PATH, which may be a folder of sources or of libraries, or the name of a
// built-in. Throws UsageError if there is no such thing.
std::vector<Candidate> resolve(const std::string& word, std::span<const Candidate> builtins);

struct EntryRequest {
  std::vector<std::string> entries;
  std::optional<std::string> reference;  // a word as above, or the name of one of the entries
  std::vector<Candidate> yardsticks;     // the built-ins that join the others
  std::vector<std::string> submissions;  // folders in which each file or folder is one entry
  std::vector<std::string> functions;    // of every challenge
  std::vector<std::filesystem::path> left_out;  // of the submissions
};

struct EntryList {
  std::vector<Candidate> candidates;
  std::optional<std::string> reference;  // its name
};

EntryList assemble(const EntryRequest& request, std::span<const Candidate> builtins);

}  // namespace pb
