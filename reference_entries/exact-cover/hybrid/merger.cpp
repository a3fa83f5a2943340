#include "merger.hpp"

#include <algorithm>
#include <bit>

#include "numbering.hpp"
#include "tally.hpp"

namespace hybrid {
namespace {

uint64_t hash_row(const uint64_t* live, size_t words) {
  uint64_t sum = 0;
  for (size_t word = 0; word < words; ++word) sum = (std::rotl(sum, 29) ^ live[word]) * scrambler;
  return (sum ^ sum >> 32) * scrambler;
}

void absorb(Level& level, uint32_t state, uint32_t twin) {
  level.paths[state] = saturating_sum(level.paths[state], level.paths[twin]);
  level.twin[twin] = level.twin[state];
  level.twin[state] = twin;
}

}  // namespace

Merger::Result Merger::merge(Level& level) {
  const uint32_t words = level.matrix->view().words;
  if (words == 1) return merge_rows<1>(level);
  return words == 2 ? merge_rows<2>(level) : merge_rows<0>(level);
}

// The live options alone identify a viable state, colours and all. A slot holds half a hash and a
// place in `distinct`. It is only a hint, which is checked against the rows, so the slots are never
// cleared and a collision costs nothing but a merge.
template <uint32_t fixed_words>
Merger::Result Merger::merge_rows(Level& level) {
  const size_t words = fixed_words > 0 ? fixed_words : level.matrix->view().words;
  const size_t stride = fixed_words > 0 ? fixed_words : level.matrix->view().stride;
  const size_t viable = level.size;
  const Rows rows = level.rows();
  uint32_t* const distinct = level.distinct.data();

  Result result{none, 0};
  uint64_t* const hashes = hashes_.reserve(viable);
  for (size_t at = 0; at < viable; ++at) {
    hashes[at] = hash_row(rows.live + distinct[at] * stride, words);
    result.paths += std::min<uint64_t>(rows.paths[distinct[at]], UINT16_MAX);
  }

  const size_t slot_count = std::bit_ceil(8 * viable + 2);
  if (slots_.size() < slot_count) slots_.resize(slot_count);
  uint64_t* const slots = slots_.data();
  const int shift = 64 - std::countr_zero(slot_count);

  const auto are_equal = [=](uint32_t a, uint32_t b) {
    return std::equal(rows.live + a * stride, rows.live + a * stride + words,
                      rows.live + b * stride);
  };
  uint32_t size = 0;
  for (size_t at = 0; at < viable; ++at) {
    const uint32_t state = distinct[at];
    uint64_t& slot = slots[hashes[at] >> shift];
    const uint64_t tag = hashes[at] << 32;
    if (rows.open[state] == 0) {
      if (result.solved == none) {
        result.solved = state;
      } else {
        absorb(level, result.solved, state);
      }
    } else if (const uint64_t place = slot ^ tag;
               place < size && are_equal(state, distinct[place])) {
      absorb(level, distinct[place], state);
    } else {
      slot = tag | size;
      distinct[size++] = state;
    }
  }
  level.size = size;
  return result;
}

}  // namespace hybrid
