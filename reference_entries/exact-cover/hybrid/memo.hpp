// Remembers how many solutions the weighted search found below some of its states.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "numbering.hpp"

namespace hybrid {

// Stands for a set of removed options, which identifies a viable state. The set itself could take
// megabytes. Two sets share these 128 bits by chance about once in 10^38.
struct Fingerprint {
  void add(uint32_t option) {
    low += scramble(2 * uint64_t{option} + 1);
    high += scramble(2 * uint64_t{option} + 2);
  }

  bool operator==(const Fingerprint&) const = default;

  uint64_t low = 0;
  uint64_t high = 0;

 private:
  static uint64_t scramble(uint64_t bits) {
    for (int round = 0; round < 3; ++round) {
      bits *= scrambler;
      bits ^= bits >> 32;
    }
    return bits;
  }
};

// A cache that grows as it is used, up to 24 MiB. A newer count evicts an older one.
class Memo {
 public:
  void clear() {
    slots_.assign(first_size, {});
    stored_ = 0;
  }

  std::optional<uint64_t> find(const Fingerprint& state) const {
    const Slot& slot = slots_[index(state)];
    if (slot.count == vacant || slot.state != state) return std::nullopt;
    return slot.count;
  }

  void store(const Fingerprint& state, uint64_t count) {
    if (4 * ++stored_ > slots_.size() && slots_.size() < max_size) grow();
    slots_[index(state)] = {state, count};
  }

 private:
  static constexpr size_t first_size = 64;
  static constexpr size_t max_size = size_t{1} << 20;
  static constexpr uint64_t vacant = UINT64_MAX;

  struct Slot {
    Fingerprint state;
    uint64_t count = vacant;
  };

  size_t index(const Fingerprint& state) const { return state.low & (slots_.size() - 1); }

  void grow() {
    const size_t old_size = slots_.size();
    slots_.resize(2 * old_size);
    for (size_t at = 0; at < old_size; ++at) {
      if (index(slots_[at].state) == at + old_size) std::swap(slots_[at], slots_[at + old_size]);
    }
  }

  std::vector<Slot> slots_;
  size_t stored_ = 0;
};

}  // namespace hybrid
