#pragma once

// What the referee and the driver's visitor tell each other.

#include <cstddef>
#include <cstdint>

namespace pb::arrangements {

// The first input. The others are the symbols, the last ones, and the word to stop at.
struct Arguments {
  std::uint32_t min_length;
  std::uint32_t max_length;
  std::uint32_t reuse;
  std::uint32_t symbol_count;
  std::uint32_t last_count;
  std::uint32_t wanted_length;  // or `no_word`
  std::uint64_t key;
  std::int64_t limit;       // the visitor stops the search at this many visits, unless it is 0
  std::int64_t recorded;    // it writes down this many words
  std::uint64_t word_room;  // each in this many bytes
};

constexpr std::uint32_t no_word = UINT32_MAX;

// The recorded words follow: each is its length in four bytes, then as much of it as fits.
struct Tally {
  std::int64_t visits;
  std::int64_t stopped_at;  // the visit that first returned nonzero, or 0
  std::uint64_t hash;       // the sum of the words' hashes, so that their order does not matter
  std::uint64_t found;      // whether that visit was to the wanted word
};

// It reads byte by byte: a wider load would stall on the entry's own stores, and so favour some
// ways of building a word over others. The key is odd.
inline std::uint64_t hash_of(const std::uint8_t* word, std::size_t length, std::uint64_t key) {
  std::uint64_t hash = key + length;
  for (std::size_t i = 0; i < length; ++i) hash = hash * key + word[i];
  hash *= key;
  hash = (hash ^ hash >> 32) * key;
  return hash ^ hash >> 29;
}

}  // namespace pb::arrangements
