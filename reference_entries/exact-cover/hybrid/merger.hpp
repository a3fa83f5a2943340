// Memoised counting: equal states of a level become one, which inherits all their paths.
#pragma once

#include <cstdint>
#include <vector>

#include "level.hpp"
#include "scratch.hpp"

namespace hybrid {

class Merger {
 public:
  struct Result {
    uint32_t solved;  // the state that all complete covers were merged into, or none
    uint64_t paths;   // to all the states; a measure only, since large numbers are clipped
  };

  // Leaves in `level.distinct` one of each set of equal states, and none that is solved.
  Result merge(Level& level);

 private:
  template <uint32_t fixed_words>
  Result merge_rows(Level& level);

  Scratch<uint64_t> hashes_;
  std::vector<uint64_t> slots_;
};

}  // namespace hybrid
