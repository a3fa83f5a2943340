// The input, checked and put in the one form that both searches read.
#pragma once

#include <puzzlebench/exact_cover.h>

#include <cstdint>
#include <span>
#include <vector>

#include "numbering.hpp"

namespace hybrid {

struct Option {
  uint32_t first;      // its place in Problem::claims
  uint32_t length;     // how many claims it makes
  uint32_t primaries;  // how many of those, the leading ones, are on primary items
  uint32_t number;     // what the input calls it
  uint32_t copies;     // how many equal options of the input it stands for
};

// An option is a list of claims, and a claim is an item with or without a colour. A claim without
// one has the number of its item. Two claims on an item clash unless they are one coloured claim.
class Problem {
 public:
  // Returns false if the input is illegal. Options that have no primary item are left out.
  bool load(const ExactCover& input);

  std::span<const uint32_t> claims_of(uint32_t option) const {
    return {claims.data() + options[option].first, options[option].length};
  }

  uint32_t primaries = 0;
  std::vector<Option> options;
  std::vector<uint32_t> claims;
  std::vector<uint32_t> item_of;    // by claim
  std::vector<uint32_t> next_copy;  // by input number; read only for an option that has copies

 private:
  uint32_t numbered_item(uint32_t item);
  uint32_t coloured_claim(uint32_t item, uint32_t colour);

  uint32_t plain_items_ = 0;  // the items below this keep their numbers
  Numbering others_;
  std::vector<uint32_t> last_seen_in_;  // by item: the latest option that had it, plus one
};

}  // namespace hybrid
