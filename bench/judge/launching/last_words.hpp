#pragma once

// What an entry's process printed before it failed. The entry may have written any of it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "workload/case_data.hpp"

namespace pb {

struct LastWords {
  explicit LastWords(std::string text);

  std::string output;                // the end of the entry's own
  std::vector<std::uint64_t> stack;  // places in its file, the innermost first
  std::optional<Fault> finding;      // a sanitizer's
};

}  // namespace pb
