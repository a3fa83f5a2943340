// The search, compiled for any processor.
#include "boxes_portable.hpp"
#include "search.hpp"

namespace classic {

int64_t solve_portable(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep) {
  return search<Grid<Boxes>>(givens, limit, solutions, keep);
}

}  // namespace classic
