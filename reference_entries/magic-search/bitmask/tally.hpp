// The count so far, and the caller's buffer of kept squares.
#pragma once

#include <cstdint>

namespace bitmask {

struct Tally {
  int64_t limit;  // INT64_MAX for all
  int64_t keep;   // at most the limit
  uint32_t* squares;
  int64_t count = 0;
};

}  // namespace bitmask
