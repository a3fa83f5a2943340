// Numbers arbitrary keys 0, 1, 2... in order of first appearance.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace hybrid {

// 2^64 over the golden ratio. Every bit of a key affects the top bits of their product.
inline constexpr uint64_t scrambler = 0x9e3779b97f4a7c15;

class Numbering {
 public:
  void clear() {
    keys_.clear();
    slots_.clear();
  }

  uint32_t number(uint64_t key) {
    if (4 * keys_.size() >= slots_.size()) grow();
    uint32_t& slot = find(key);
    if (slot == vacant) {
      slot = static_cast<uint32_t>(keys_.size());
      keys_.push_back(key);
    }
    return slot;
  }

 private:
  static constexpr uint32_t vacant = UINT32_MAX;

  uint32_t& find(uint64_t key) {
    size_t at = key * scrambler >> (64 - std::countr_zero(slots_.size()));
    while (slots_[at] != vacant && keys_[slots_[at]] != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    slots_.assign(slots_.empty() ? 256 : 2 * slots_.size(), vacant);
    for (uint32_t known = 0; known < keys_.size(); ++known) find(keys_[known]) = known;
  }

  std::vector<uint64_t> keys_;
  std::vector<uint32_t> slots_;
};

}  // namespace hybrid
