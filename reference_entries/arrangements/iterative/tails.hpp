// Lists of the ways to end a word, kept for the next word that has the same symbols left.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace iterative {

// A word's last symbols, as they lie in memory, so that one store puts them all in place.
using Tail = std::uint64_t;
using Tails = std::span<const Tail>;

constexpr Tail prepend(std::uint8_t symbol, Tail rest) {
  return std::endian::native == std::endian::little ? rest << 8 | symbol
                                                    : rest >> 8 | Tail{symbol} << 56;
}

// A key names the symbols that have been taken. Each symbol has a prime, and a key is their
// product: it ignores their order, and it is exact so long as it fits.
using Key = std::uint64_t;

constexpr std::array<std::uint16_t, 256> primes = [] {
  std::array<std::uint16_t, 256> found{};
  std::size_t count = 0;
  for (std::uint16_t number = 2; count < found.size(); ++number) {
    std::size_t i = 0;
    while (i < count && number % found[i] != 0) ++i;
    if (i == count) found[count++] = number;
  }
  return found;
}();

// It may forget a list at any time, but the tails stay in place until `clear` or `make_room`.
class TailCache {
 public:
  static constexpr std::size_t longest_list = 256;

  void clear() {
    keys_.fill(0);
    used_ = 0;
  }

  // Leaves room to make one list, with the shorter ones that it is made from.
  void make_room() {
    if (used_ + sizeof(Tail) * longest_list > tails_.size()) clear();
  }

  bool has(Key key) const { return keys_[slot(key)] == key; }

  Tails operator[](Key key) const {
    const Extent extent = extents_[slot(key)];
    return {&tails_[extent.begin], extent.size};
  }

  // The caller fills the list in.
  Tail* add(Key key, std::size_t size) {
    keys_[slot(key)] = key;
    extents_[slot(key)] = {static_cast<std::uint16_t>(used_), static_cast<std::uint16_t>(size)};
    used_ += size;
    return &tails_[used_ - size];
  }

 private:
  struct Extent {
    std::uint16_t begin, size;
  };

  static constexpr int slot_bits = 9;

  static std::size_t slot(Key key) { return key * 0x9e3779b97f4a7c15 >> (64 - slot_bits); }

  std::array<Key, 1 << slot_bits> keys_;
  std::array<Extent, 1 << slot_bits> extents_;
  std::array<Tail, 8192> tails_;
  std::size_t used_ = 0;
};

}  // namespace iterative
