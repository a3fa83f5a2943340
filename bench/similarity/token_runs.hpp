#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace pb {

// A few tokens in a row, within one function or declaration.
struct TokenRun {
  std::uint64_t hash;  // the same whatever the names in it are
  const std::string* file;
  std::size_t first_line;
  std::size_t last_line;
};

// Of C, C++ or Rust.
std::vector<TokenRun> token_runs(const FileTexts& sources);

}  // namespace pb
