#include "tally.hpp"

namespace hybrid {

void Tally::keep(const Path& path) {
  const size_t stride = problem_->primaries + size_t{1};
  uint64_t ways = 1;
  for (const uint32_t index : path)
    ways = saturating_product(ways, problem_->options[index].copies);

  // The options are the wheels of an odometer that reads `way`, and their copies are the digits.
  // Each solution is the one before it, with a wheel turned if all before it went back to zero.
  for (uint64_t way = 0; way < ways && room_ > 0; ++way) {
    next_[0] = static_cast<uint32_t>(path.size());
    uint32_t* word = next_ + 1;
    uint64_t digits = way;
    bool turns = true;
    for (const uint32_t index : path) {
      const Option& option = problem_->options[index];
      if (!turns) {
        *word = *(word - stride);
      } else if (digits % option.copies == 0) {
        *word = option.number;
        digits /= option.copies;
      } else {
        *word = problem_->next_copy[*(word - stride)];
        turns = false;
      }
      ++word;
    }
    next_ += stride;
    --room_;
  }
}

}  // namespace hybrid
